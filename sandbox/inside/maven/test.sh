# Runs `mvn ARGUMENTS` offline. To run only some files, $ASSAY_FILES lists them and $ASSAY_ONLY matches their classes.
. "$ASSAY_TOOLS/maven/common.sh"
MAVEN_OPTS="$MAVEN_OPTS -XX:SharedArchiveFile=$archive"
log="$ASSAY_OUT/maven.log"
only="$ASSAY_ONLY"

uncompiled_tests() {
  grep -q '^\[ERROR\] Failed to execute goal .*:testCompile ' "$log" &&
    sed -n 's/^\[ERROR\] \(\/.*\.java\):\[[0-9].*/\1/p' "$log" | sort -u | grep .
}

for _round in 1 2 3 4 5 6; do
  rm -rf "$ASSAY_OUT/reports"
  maven --offline --fail-at-end -Dassay.only="$only" "$@" >"$log" 2>&1
  status=$?
  cat "$log"
  if broken=$(uncompiled_tests); then
    # javac compiles all or nothing, so the other tests get their turn without these files.
    echo "$broken" | while read -r file; do rm -f "$file"; done
    failed=1
  elif [ "$status$failed" = 0 ] && [ -n "$only" ] && ! grep -qs '<testcase' "$ASSAY_OUT"/reports/*/TEST-*.xml; then
    # An abstract class, or a member of a suite, runs only through other classes.
    only=
  else
    break
  fi
done

# The extension has Surefire carry on after a failed test, and then Maven exits with 0.
grep -Eq '^\[ERROR\] There (are|were) test failures' "$log" && failed=1
[ "$status" = 0 ] && exit "${failed:-0}"
exit "$status"
