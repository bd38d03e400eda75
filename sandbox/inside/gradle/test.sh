# Runs `gradle ARGUMENTS` offline. To run only some test files, $ASSAY_FILES lists them.
. "$ASSAY_TOOLS/gradle/common.sh"

uncompiled_tests() {
  grep -Eq "^Execution failed for task '[^']*:compile[A-Za-z]*Test[A-Za-z]*'" "$log" &&
    sed -En -e 's#^(/.*\.java):[0-9]+: error: .*#\1#p' -e 's#^e: (file://)?(/.*\.kt):[ 0-9].*#\2#p' \
      -e 's#^(/.*\.groovy): [0-9]+: .*#\1#p' "$log" | grep -v /src/main/ | sort -u | grep .
}

for _round in 1 2 3 4; do
  rm -rf "$ASSAY_OUT/reports" "$ASSAY_OUT/modules.txt"
  build --offline "$@"
  status=$?
  if broken=$(uncompiled_tests); then
    # A compiler does all or nothing, so the other tests get their turn without these files.
    echo "$broken" | while read -r file; do rm -f "$file"; done
    failed=1
  elif [ "$status$failed" = 0 ] && [ -n "$ASSAY_FILES" ] && ! grep -qs '<testcase' "$ASSAY_OUT"/reports/*/TEST-*.xml; then
    # An abstract class, or a member of a suite, runs only through other classes.
    export ASSAY_FILES=
  else
    break
  fi
done

[ "$status" = 0 ] && exit "${failed:-0}"
exit "$status"
