import type { Shared } from "../ecosystem.ts";

/** The checks that `go test` makes before it runs a package. */
export const VET = "go vet -atomic -bool -buildtags -errorsas -ifaceassert -nilfunc -printf -stringintconv";
export const FULL_VET = "go vet -json ./... >/dev/null 2>&1";

/** Vet's cache is keyed by its options, so a package is one part for the tests and another for a project's own vet. */
const PART = /^(test|vet) (?!(.*\/)?(internal|vendor|cmd)(\/|$))[a-z][a-z0-9]*(\/[a-z0-9]+)*$/;

const IMPORTS =
  "{{if not .Standard}}{{range .Imports}}use {{println .}}{{end}}{{else if not .Error}}std {{.ImportPath}}{{end}}";

/** Prints the parts that the module in the current folder needs. The shared build could not use a Go that it switches to. */
export function partsNeeded(withVet: boolean): string {
  const print = `print "test", $2${withVet ? '; print "vet", $2' : ""}`;
  const pick = `awk '$1 == "std" { known[$2] = 1 } $1 == "use" && known[$2] { ${print} }'`;
  return `[ "$(go version)" != "$(GOTOOLCHAIN=local go version)" ] || go list -e -deps -test -f '${IMPORTS}' ./... | ${pick}`;
}

/** A module of nothing but imports, treated as a project is, leaves in the build cache just what a project would. */
function build(parts: string[]): string {
  const stage = (kind: string, command: string): string[] => {
    const names = parts.flatMap((part) => (part.startsWith(`${kind} `) ? part.slice(kind.length + 1) : []));
    if (parts.length > 0 && names.length === 0) return [];
    return [
      `{ echo 'package imports'; printf 'import _ "%s"\\n' ${names.join(" ")}; } >imports.go`,
      `(${command}) >&2`,
      `go list -deps -f '${kind} {{.ImportPath}}' .`,
    ];
  };
  return [
    "set -e",
    "export GOPROXY=off GOWORK=off GOTOOLCHAIN=local",
    "echo 'module example.invalid/imports' >go.mod",
    `printf 'package imports\\nimport "testing"\\nfunc TestNothing(*testing.T) {}\\n' >imports_test.go`,
    ...stage("test", `go list -deps -test -export . >/dev/null && ${VET} .`),
    ...stage("vet", FULL_VET),
  ].join("\n");
}

export const standardLibrary = (survey: string): Shared => ({
  name: "Go's standard library",
  survey,
  isPart: (line) => PART.test(line),
  build,
});
