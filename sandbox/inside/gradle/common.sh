# What install.sh and test.sh share: `build`, which runs Gradle with Assay's init script and writes $log.
log="$ASSAY_OUT/gradle.log"
# Present once an install has chosen the project's wrapper.
uses_wrapper="$GRADLE_USER_HOME/assay-wrapper"
# Gradle's JVM lives for seconds, too short for the optimising compiler to pay. Tests run in a JVM of their own.
jvm=$(sed -n 's/^org\.gradle\.jvmargs *[=:] *//p' gradle.properties 2>/dev/null | tail -n 1 | tr -d '\\\r')
jvm="${jvm:--Xmx1g} -XX:TieredStopAtLevel=1"

build() {
  if [ -f "$uses_wrapper" ]; then program="sh ./gradlew"; else program=gradle; fi
  {
    $program --no-daemon --no-build-cache --continue --console=plain --max-workers=2 \
      --init-script "$ASSAY_TOOLS/gradle/init.gradle" "-Dorg.gradle.jvmargs=$jvm" $ASSAY_JVM_PROPERTIES \
      -Dorg.gradle.configuration-cache=false -Dorg.gradle.unsafe.configuration-cache=false -Dorg.gradle.vfs.watch=false \
      -Porg.gradle.java.installations.auto-download=false -Pkotlin.compiler.execution.strategy=in-process "$@" 2>&1
    echo $? >"$log.status"
  } | tee "$log"
  return "$(cat "$log.status")"
}
