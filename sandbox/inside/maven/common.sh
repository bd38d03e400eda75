# What install.sh and test.sh share: `maven`, which is mvn with the TestsOnly extension.
extension="$HOME/.m2/tests-only"
settings="$HOME/.m2/settings.xml"
# The JVM starts faster from an archive of the classes that the install loaded.
archive="$HOME/.m2/maven.jsa"

if [ ! -d "$extension" ]; then
  mkdir -p "$extension/META-INF/sisu"
  echo TestsOnly >"$extension/META-INF/sisu/javax.inject.Named"
  javac -J-XX:TieredStopAtLevel=1 -nowarn -proc:none -source 8 -target 8 -cp "$MAVEN_HOME/lib/*" -d "$extension" \
    "$ASSAY_TOOLS/maven/TestsOnly.java" || exit
fi
[ -f "$settings" ] || echo '<settings/>' >"$settings"

maven() {
  mvn --batch-mode -Dstyle.color=never --global-settings "$settings" --settings "$settings" \
    -Dmaven.repo.local="$HOME/.m2/repository" -Dmaven.ext.class.path="$extension" \
    -Djacoco.skip=true -Dmaven.gitcommitid.skip=true -Dmaven.buildNumber.skip=true "$@"
}
