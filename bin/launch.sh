#!/usr/bin/env bash
# Sourced by a command with MODULE MAIN_CLASS [ARGUMENT...]: becomes that class's JVM.
# Keep to bash 3.2 and BSD tools, which is what macOS has.
set -eu

home=$(CDPATH='' cd -P -- "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() {
  echo "$*" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
get_java="Install Java 25 or later, and put it on the PATH or point JAVA_HOME at it."
command -v "$java" >/dev/null || fail "Highwater cannot find $java. $get_java"
version=$(JAVA_TOOL_OPTIONS='' JDK_JAVA_OPTIONS='' "$java" -version 2>&1) || true
version_pattern='version "(1\.)?([0-9]+)'
[[ $version =~ $version_pattern ]] || fail "Highwater cannot run $java: $version $get_java"
((BASH_REMATCH[2] >= 25)) || fail "Highwater needs Java 25, but $(command -v "$java") is Java ${BASH_REMATCH[2]}. $get_java"

lib=$home/lib
if [ -f "$home/pom.xml" ]; then
  lib=$home/$1/target/lib
  # shellcheck source=bin/build.sh
  . "$home/bin/build.sh"
  build_if_stale "$home" "$1"
fi
shift

flags=(
  -XX:+UseCompactObjectHeaders
  # The codecs and Netty warn without these.
  --enable-native-access=ALL-UNNAMED
  --sun-misc-unsafe-memory-access=allow
  # Lets the wire engine wait on its sockets for less than a millisecond.
  --add-exports=java.base/sun.nio.ch=ALL-UNNAMED
  # Standard output is the answer's alone.
  -Xlog:all=off:stdout
  -Xlog:all=warning:stderr
  -XX:+DisplayVMOutputToStderr
  "-Dhighwater.home=$home"
)
# Kafka's code for each request gains nothing from inlining, which makes single compilations take a second or more.
flags+=(-XX:CompileCommand=quiet)
for classes in 'common.network.*' 'common.message.*' common.metrics.Sensor clients.NetworkClient; do
  flags+=("-XX:CompileCommand=dontinline,org.apache.kafka.$classes::*")
done
# It also runs only about a hundred times a second, so the JIT would still be at it a minute into a run.
for classes in 'org.apache.kafka.*' 'dev.highwater.kafka.wire.*'; do
  flags+=("-XX:CompileCommand=CompileThresholdScaling,$classes::*,0.1")
done
# Java can't tell whether standard error alone is a terminal.
if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then
  flags+=(-Dhighwater.terminal=true)
fi

# A collector or a heap size of the user's replaces ours, since the JVM refuses a mix.
options="${HEAP_OPTS-} ${JVM_OPTS-} ${KAFKA_OPTS-}"
chosen="$options ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"
collector_pattern='-XX:\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC'
heap_pattern='-Xm[nsx]|-XX:[A-Za-z]*(HeapSize|NewSize|RAM)'
if ! [[ $chosen =~ $collector_pattern ]]; then
  flags+=(-XX:+UseG1GC)
fi
if ! [[ $chosen =~ $heap_pattern ]]; then
  # Nearly all garbage dies young, so a small young generation keeps memory low, while the heap can
  # still grow for many clients' buffers. Large regions keep 1 MiB batches in that generation.
  flags+=(-Xms128m -XX:MaxNewSize=96m -XX:G1HeapRegionSize=8m -XX:GCTimeRatio=4 -XX:MaxRAMPercentage=60)
fi

set -f
# shellcheck disable=SC2086 # The options are split into words, as in Kafka's scripts.
exec "$java" "${flags[@]}" $options -cp "$lib/*${CLASSPATH:+:$CLASSPATH}" "$@"
