# Compiles the warm runner into a folder, given a module's jars and its framework, and notes the class path there.
home=$1 jars=$2 framework=$3
[ -f "$home/classpath" ] && exit
mkdir -p "$home" && cd "$(dirname "$0")" || exit

# Surefire fetches these itself where a project names only JUnit's API. It takes the versions that match.
add() {
  case $jars in *"/$2-"[0-9]*) return ;; esac
  version=$(echo "$jars" | sed -n "s|.*/$3/\([^/]*\)/.*|\1|p")
  [ -n "$version" ] || return 0
  folder="$HOME/.m2/repository/org/junit/$1/$2"
  jars="$jars:$(ls "$folder/$version"/*.jar 2>/dev/null || ls "$folder"/*/*.jar | sort -V | tail -n 1)"
}
add platform junit-platform-launcher junit-platform-commons
add platform junit-platform-engine junit-platform-commons
add jupiter junit-jupiter-engine junit-jupiter-api
case $jars in */junit-4.*) add vintage junit-vintage-engine junit-jupiter-api ;; esac

javac -J-XX:TieredStopAtLevel=1 -nowarn -proc:none -cp "$jars" -d "$home" \
  Warm.java Tally.java Recompiler.java ${framework:+"$framework.java"} && echo "$jars:$home" >"$home/classpath"
