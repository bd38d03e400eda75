# Fetches all that `mvn ARGUMENTS` needs, by building with an empty class in place of the tests.
. "$ASSAY_TOOLS/maven/common.sh"

cat >"$settings" <<XML
<settings>
  <proxies><proxy>
    <protocol>https</protocol><host>127.0.0.1</host><port>${HTTPS_PROXY##*:}</port>
    <nonProxyHosts>127.0.0.1</nonProxyHosts>
  </proxy></proxies>
  <mirrors>$(env | sort -V | sed -n 's/^ASSAY_MAVEN_MIRROR_[0-9]*=//p')</mirrors>
</settings>
XML

[ -f "$archive" ] || MAVEN_OPTS="$MAVEN_OPTS -XX:ArchiveClassesAtExit=$archive"
maven --quiet -Dassay.rehearsal="$extension" -Dmaven.artifact.threads=16 -Daether.dependencyCollector.impl=bf "$@"
