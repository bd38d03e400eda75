# Fetches all that `gradle ARGUMENTS` needs, by building with no test run.
. "$ASSAY_TOOLS/gradle/common.sh"
mkdir -p "$GRADLE_USER_HOME"
rm -f "$uses_wrapper"
# Gradle caches by a repository's address, so offline runs must name the same mirrors.
env | sort -V | sed -n 's/^ASSAY_MAVEN_MIRROR_[0-9]*=//p' >"$GRADLE_USER_HOME/assay-mirrors"

proxy="-Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort=${HTTPS_PROXY##*:} -Dhttp.nonProxyHosts=127.0.0.1"
ASSAY_JVM_PROPERTIES="$ASSAY_JVM_PROPERTIES $proxy"
export ASSAY_REHEARSAL=1 GRADLE_OPTS="$ASSAY_JVM_PROPERTIES"

rehearse() {
  build assayFetch "$@" && return
  # Code that does not compile is for the test run to report.
  grep -Eq '^ *> Compilation (failed|error)' "$log" && ! grep -Eq 'Could not (resolve|find)' "$log"
}

if command -v gradle >/dev/null; then
  rehearse "$@" && exit
  [ -f gradlew ] || exit 1
  echo "The Gradle on PATH failed, so the project's wrapper is tried."
elif [ ! -f gradlew ]; then
  echo "error: Gradle is not on PATH, and the project has no wrapper."
  exit 1
fi

touch "$uses_wrapper"
rehearse "$@" && exit
if ! grep -q '^FAILURE: ' "$log"; then
  wanted=$(sed -n 's/^distributionUrl *= *//p' gradle/wrapper/gradle-wrapper.properties | tr -d '\\\r')
  printf '\n* What went wrong:\nThe Gradle wrapper could not get %s, and no Gradle on PATH builds this project.\n' "$wanted"
fi
exit 1
