# Shell functions for a run of Go tests. The caller defines go_test, which is `go test -json` with its options.
export GOPROXY=off
status=0
declared="$ASSAY_OUT/declared"
events="$ASSAY_OUT/events"
: >"$declared"
: >"$events"

# Prints "package, file, test" for each test function of these packages, since Go's report names no files.
declarations() {
  go_list -e -find -f '{{range .TestGoFiles}}{{$.ImportPath}}	{{$.Dir}}/{{.}}
{{end}}{{range .XTestGoFiles}}{{$.ImportPath}}	{{$.Dir}}/{{.}}
{{end}}{{.ImportPath}}	{{.Dir}}	' "$@" | awk -F '\t' -v OFS='\t' '
    NF == 3 { print; next }
    NF == 2 {
      while ((getline line < $2) > 0)
        if (sub(/^[ \t]*func[ \t]+/, "", line) && match(line, /^(Test|Example|Fuzz)[^ \t(]*/))
          print $1, $2, substr(line, 1, RLENGTH)
      close($2)
    }'
}

# Reads declarations, and prints "package pattern" for each package among them.
patterns() {
  awk -F '\t' '$3 != "" { names[$1] = names[$1] "|" $3 } END { for (p in names) print p, "^(" substr(names[p], 2) ")$" }'
}

# Reads a report, and prints those of the wanted declarations that a crash kept from having their turn.
left_out() {
  awk -F '\t' '
    function field(name) {
      return match($0, "\"" name "\":\"[^\"]*") ? substr($0, RSTART + length(name) + 4, RLENGTH - length(name) - 4) : ""
    }
    FILENAME == ARGV[1] {
      action = field("Action")
      if (action == "output") next
      package = field("Package"); test = field("Test")
      if (test != "") { state[package, test] = action; if (action != "pause") began[package] = 1 }
      else if (action == "fail") failed[package] = 1
      next
    }
    failed[$1] && began[$1] && $3 != "" && (state[$1, $3] == "" || state[$1, $3] == "pause")' "$1" "$2"
}

# Runs the tests that the file $ASSAY_OUT/wanted declares.
run_wanted() {
  patterns <"$ASSAY_OUT/wanted" >"$ASSAY_OUT/patterns"
  : >"$ASSAY_OUT/round"
  while read -r package pattern; do
    go_test "$package" -run "$pattern" </dev/null >>"$ASSAY_OUT/round" || status=$?
  done <"$ASSAY_OUT/patterns"
}

# A panic ends its package's run, so the tests after it are started again.
keep_and_resume() {
  for _ in 1 2 3 4 5 6 7 8; do
    cat "$ASSAY_OUT/round" >>"$events"
    [ "$status" != 0 ] && [ "$resumes" = yes ] || return 0
    left_out "$ASSAY_OUT/round" "$ASSAY_OUT/wanted" >"$ASSAY_OUT/left"
    [ -s "$ASSAY_OUT/left" ] || return 0
    mv "$ASSAY_OUT/left" "$ASSAY_OUT/wanted"
    run_wanted
  done
  cat "$ASSAY_OUT/round" >>"$events"
}

test_packages() {
  declarations "$@" | tee -a "$declared" >"$ASSAY_OUT/wanted"
  go_test "$@" >"$ASSAY_OUT/round" || status=$?
  keep_and_resume
}

# Prints the packages in the folders that $ASSAY_OUT/reached lists, and those with no tests, which only need to compile.
# An empty list would mean the current folder, so a package with no tests stands for none.
packages_reached() {
  go_list -e -find -f '{{.Dir}}	{{.ImportPath}}	{{or .TestGoFiles .XTestGoFiles}}' ./... |
    awk -F '\t' 'FILENAME == ARGV[1] { sub(/\/\.$/, ""); reached[$0] = 1; next } $1 in reached || $3 == "[]" { print $2 }' "$ASSAY_OUT/reached" - |
    grep . || echo unsafe
}

# Takes absolute paths of test files in one package, which is the current folder's.
test_files() {
  printf '%s\n' "$@" >"$ASSAY_OUT/files"
  declarations . | tee -a "$declared" |
    awk -F '\t' 'FILENAME == ARGV[1] { files[$0] = 1; next } $2 in files' "$ASSAY_OUT/files" - >"$ASSAY_OUT/wanted"
  run_wanted
  keep_and_resume
}

# Gives the current folder's package what the review map's wraps call, and prints "folder, package, language version".
add_runtime() {
  name=$(go_list -e -find -f '{{.Name}}' .) && [ -n "$name" ] || return 0
  sed "s|ASSAY_PACKAGE|$name|; s|ASSAY_LINES|$ASSAY_OUT/lines|" "$ASSAY_TOOLS/lines/runtime.go" >assay_runtime.go
  go_list -e -find -f '{{.Dir}}	{{.ImportPath}}	{{with .Module}}{{.GoVersion}}{{end}}' .
}

# Prints those of these packages whose tests cannot run a wrap: they import no package that has one, and start no program.
out_of_reach() {
  go_list -e -deps -test -f '{{.ImportPath}}	{{.Standard}}	{{join .GoFiles " "}}	{{join .Imports "\t"}}' "$@" | awk -F '\t' '
    { reaches[$1] = $3 ~ /assay_runtime\.go/ }
    { for (i = 4; i <= NF; i++) if (reaches[$i] || ($2 == "false" && $i == "os/exec")) reaches[$1] = 1 }
    !reaches[$1] && sub(/\.test$/, "", $1) { print $1 }'
}
