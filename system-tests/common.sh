# Shared by the commands in this folder. They need Linux, and the right to create namespaces.
set -euo pipefail

home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
plugin=$home/spark-plugin/target/punctual.jar
jobs=$home/jobs/target/punctual-jobs-bundle.jar
java_home=${JAVA_HOME:-$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")}
quick_jvm="-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -XX:MetaspaceSize=256m -XX:-UsePerfData -Xms256m"
logging=-Dlog4j2.configurationFile=file:$home/system-tests/log4j2.properties

maven() {
  mvn --batch-mode --quiet -Dstyle.color=never -Dquick -Dmaven.test.skip "$@" package >&2
}

scala_of() {
  if [[ $1 == 3.* ]]; then echo 2.12; else echo 2.13; fi
}

# Builds the jars, unless SKIP_BUILD is set, and assembles each Spark given that is missing.
build() {
  [[ -z ${PUNCTUAL_ISOLATED:-} ]] || return 0
  [[ -n ${SKIP_BUILD:-} ]] || maven -f "$home" --projects jobs --also-make
  for version; do
    [[ -d $home/runtimes/any-spark/target/$version/jars ]] ||
      maven -f "$home/runtimes/any-spark" -Dspark.version="$version" -Dscala.version="$(scala_of "$version")"
  done
}

# Starts this script again where the only network is loopback, and where no process outlives it.
# It goes on in a new folder, which keeps the logs.
isolate() {
  if [[ -z ${PUNCTUAL_ISOLATED:-} ]]; then
    PUNCTUAL_ISOLATED=1 exec unshare --map-root-user --net --uts --pid --mount-proc --fork --kill-child "$0" "$@"
  fi
  trap 'exit 1' INT TERM
  ip link set lo up
  hostname localhost
  mkdir -p "$home/system-tests/target/runs"
  work=$(mktemp -d "$home/system-tests/target/runs/$(basename "$0")-XXXX")
  cd "$work"
  # A build that runs meanwhile must not change the jars under a JVM.
  cp "$plugin" "$jobs" .
  plugin=$work/$(basename "$plugin") jobs=$work/$(basename "$jobs")
  export SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_DIRS=$work
  echo "Logs are in $work" >&2
}

# use SPARK_VERSION [JAVA_HOME]
use() {
  export SPARK_HOME=$home/runtimes/any-spark/target/$1 JAVA_HOME=${2:-$java_home}
  SPARK_SCALA_VERSION=$(scala_of "$1")
  export SPARK_SCALA_VERSION
}

# Replaces this shell by a class of Spark's, as Spark's bin/spark-class does.
spark_class() {
  local command
  mapfile -d '' command < <("$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -cp "$SPARK_HOME/jars/*" org.apache.spark.launcher.Main "$@" | tail -n +2)
  exec env ${preload:+"LD_PRELOAD=$preload"} "${command[@]}"
}

# submit CLASS SPARK_SUBMIT_ARGUMENTS...
submit() (
  spark_class org.apache.spark.deploy.SparkSubmit --class "$1" --jars "$plugin" \
    --driver-java-options "${driver_jvm:-$quick_jvm} $logging" --conf spark.executor.memory=512m \
    --conf spark.executor.cores=2 --conf spark.executor.instances=2 --conf spark.ui.showConsoleProgress=false \
    --conf "spark.executor.extraJavaOptions=$quick_jvm $logging" "${@:2}"
)

await_port() {
  until ss --listening --tcp --numeric | grep -q ":$1 "; do
    kill -0 "$2" || exit 1
    sleep 0.2
  done
}

# shellcheck disable=SC2034 # Only some of the commands use it.
standalone=spark://127.0.0.1:7077

# Starts a standalone cluster of two workers, and sets $daemon to its process id.
start_standalone() {
  # shellcheck disable=SC2086 # The options are a list of words.
  "$JAVA_HOME/bin/java" $quick_jvm "$logging" -cp "$SPARK_HOME/jars/*:$jobs" \
    --add-opens=java.base/{java.nio,sun.nio.ch,java.lang,java.lang.invoke}=ALL-UNNAMED \
    -Dspark.master.rest.enabled=false -Dspark.deploy.maxExecutorRetries=-1 \
    dev.punctual.jobs.safety.TwoHosts >>standalone.log 2>&1 &
  daemon=$!
  await_port 7077 $daemon
}
