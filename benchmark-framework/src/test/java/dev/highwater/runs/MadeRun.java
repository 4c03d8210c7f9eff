package dev.highwater.runs;

import dev.highwater.integrity.Clean;
import dev.highwater.json.Json;
import dev.highwater.result.Figures;
import dev.highwater.result.Finding;
import dev.highwater.result.Messages;
import dev.highwater.result.Peak;
import dev.highwater.result.Percentiles;
import dev.highwater.result.Result;
import dev.highwater.result.Row;
import dev.highwater.result.RunFolder;
import dev.highwater.result.Throughput;
import dev.highwater.result.Verdict;
import dev.highwater.sample.Tally;
import dev.highwater.saved.SavedRun;
import dev.highwater.spec.Latency;
import dev.highwater.spec.Target;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** A run whose figures the test chooses. Latency from send is half of that from the due time. */
public final class MadeRun {
    public static final int WARMUP_SECONDS = 2;

    public String workload = "orders";
    public String driver = "kafka";
    public String mode = "fixed";
    public Verdict verdict = Verdict.PASS;
    public final List<Finding> findings = new ArrayList<>();
    public final List<Result.Event> events = new ArrayList<>();
    public final Map<String, String> point = new LinkedHashMap<>();
    public final Map<String, Object> settings = new LinkedHashMap<>();
    public final Map<String, Object> driverSettings = new LinkedHashMap<>();
    public int brokers = 2;
    public int seconds = 1;
    public int periodSeconds = 1;
    public double messageBytes = 100;
    public Double target = 1000.0;
    public Double pricePerHour;
    public Peak peak;
    public boolean consumers = true;
    public boolean killed;

    /** Without latencies, a run is much cheaper to make. */
    public boolean timed = true;

    /** By the second of the measured window. */
    public IntToDoubleFunction rate = _ -> 1000;

    public IntToDoubleFunction micros = _ -> 2000;

    public static MadeRun fixed(double micros) {
        MadeRun run = new MadeRun();
        run.micros = _ -> micros;
        return run;
    }

    public static MadeRun max(double rate) {
        MadeRun run = new MadeRun();
        run.mode = "max";
        run.target = null;
        run.rate = _ -> rate;
        return run;
    }

    public static MadeRun peak(double rate, Double failedAt, String limitedBy) {
        MadeRun run = max(rate);
        run.mode = "peak";
        run.target = rate;
        List<Peak.Trial> trials = new ArrayList<>();
        for (double share : new double[] {0.5, 1.25, 0.8, 1}) {
            Tally tally = MadeRun.fixed(2000 * Math.pow(1 + share, 4)).tally(0);
            trials.add(new Peak.Trial(
                    "trial",
                    0,
                    5,
                    rate * share,
                    share <= 1,
                    share <= 1 ? null : limitedBy,
                    share <= 1 ? "" : "The backlog grew.",
                    run.throughput(rate * share),
                    Percentiles.of(tally)));
        }
        run.peak = new Peak(rate, failedAt, limitedBy, 60, trials);
        return run;
    }

    /** With no files behind it. */
    public Run run() {
        Result result = result();
        return new OwnRun(new SavedRun(new RunFolder(Path.of("run")), result), result.figures());
    }

    public RunFolder write(Path path) throws IOException {
        RunFolder folder = new RunFolder(Files.createDirectories(path));
        folder.write(result());
        try (var rows = Files.newBufferedWriter(folder.samples());
                var latencies = new PrintStream(Files.newOutputStream(folder.latencyLog()))) {
            HistogramLogWriter log = new HistogramLogWriter(latencies);
            log.outputLegend();
            for (int second = -WARMUP_SECONDS; second < seconds; second += second < 0 ? 1 : periodSeconds) {
                Row row = row(second);
                rows.write(Json.MAPPER.writeValueAsString(row) + "\n");
                tally(second).latencies().forEach((latency, histogram) -> {
                    histogram.setTag((row.measured() ? "" : "warmup.") + latency.key());
                    log.outputIntervalHistogram(row.startSeconds(), row.endSeconds(), histogram, 1000);
                });
            }
        }
        return folder;
    }

    /** The warm-up's figures are absurd, so that they show wherever they leak. */
    public Row row(int second) {
        double messages = second < 0 ? 7 : rate.applyAsDouble(second);
        return new Row(
                WARMUP_SECONDS + second,
                WARMUP_SECONDS + second + (second < 0 ? 1 : periodSeconds),
                second < 0 ? "warmup" : "measure",
                second >= 0,
                target,
                throughput(messages),
                0,
                consumers ? Long.valueOf(Math.max(0, second)) : null,
                consumers ? Long.valueOf(2L * Math.max(0, second)) : null,
                0,
                Percentiles.of(tally(second)),
                Map.of(1, 0.6 * messages, 2, 0.4 * messages),
                0.1);
    }

    private Tally tally(int second) {
        if (!timed) {
            return Tally.EMPTY;
        }
        long due = Math.round(second < 0 ? 900_000 : micros.applyAsDouble(second));
        Map<Latency, Long> values = new LinkedHashMap<>(
                Map.of(Latency.PUBLISH, due, Latency.PUBLISH_FROM_SEND, due / 2, Latency.SEND_DELAY, 40L));
        if (consumers) {
            values.putAll(Map.of(Latency.END_TO_END, due, Latency.END_TO_END_FROM_SEND, due / 2));
        }
        Map<Latency, Histogram> histograms = new LinkedHashMap<>();
        values.forEach((latency, value) -> {
            Histogram histogram = new Histogram(Tally.DIGITS);
            histogram.recordValueWithCount(value, 1000);
            histograms.put(latency, histogram);
        });
        return new Tally(Map.of(), histograms, Map.of());
    }

    private Throughput throughput(double messages) {
        double consumed = consumers ? messages : 0;
        return new Throughput(messages, messages * messageBytes, consumed, consumed * messageBytes);
    }

    private Result result() {
        int measured = killed ? 0 : seconds;
        Tally.Sum sum = new Tally.Sum();
        double messages = 0;
        for (int second = 0; second < measured; second += periodSeconds) {
            sum.add(tally(second));
            messages += rate.applyAsDouble(second) * periodSeconds;
        }
        long count = Math.round(messages);
        Map<String, Object> shown = new LinkedHashMap<>(settings);
        shown.putAll(point);
        shown.putAll(Map.of("name", workload, "topics", 1, "seed", System.nanoTime()));
        Map<String, Object> shownDriver = new LinkedHashMap<>(driverSettings);
        shownDriver.put("name", driver);
        return new Result(
                Result.FORMAT_VERSION,
                killed ? Verdict.ERROR : verdict,
                killed ? List.of(new Finding("unfinished", "It was killed.", Verdict.ERROR)) : findings,
                new Result.Run(
                        "abc123",
                        Instant.parse("2027-01-02T03:04:05Z"),
                        workload,
                        driver,
                        mode,
                        point,
                        1,
                        new Result.Shape(1, 16, 2, consumers ? 1 : 0, 3),
                        messageBytes,
                        new Target.Facts(null, pricePerHour, null, null)),
                peak,
                events,
                shown,
                shownDriver,
                new Result.Environment("0.1.0", "4.4.0", "client", false, brokers, brokers, List.of()),
                List.of("topic"),
                null,
                new Figures(
                        killed
                                ? new Figures.Span(0, 0, "")
                                : new Figures.Span(WARMUP_SECONDS, WARMUP_SECONDS + seconds, ""),
                        killed ? null : target,
                        new Messages(count, count, 0, 0, 0, consumers ? count : 0),
                        Map.of(),
                        throughput(messages / seconds),
                        Percentiles.of(sum.total()),
                        killed ? null : Clean.INTEGRITY,
                        List.of(),
                        List.of(),
                        null,
                        new Figures.ClockError(0, 0),
                        new Figures.Generator(null, 0.1, 0, null, null, 0, 0),
                        List.of(),
                        null,
                        sum.total().latencies()));
    }
}
