# Builds as `mvn ARGUMENTS` would, with no test run, and describes the modules in $ASSAY_OUT/lines/modules.
. "$ASSAY_TOOLS/maven/common.sh"
MAVEN_OPTS="$MAVEN_OPTS -XX:SharedArchiveFile=$archive"
maven --offline --fail-at-end -Dassay.describe=true "$@" 2>&1
