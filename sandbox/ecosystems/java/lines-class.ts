import { dirname } from "node:path/posix";
import { quote } from "../shell.ts";

/** The command that puts what the wraps call into a file's package. */
export function runtimeBeside(path: string, text: string): string {
  const heading = quote(text.match(/^\uFEFF?[ \t]*(package\s[^;]+;)/m)?.[1] ?? "");
  const body = `sed "s|ASSAY_LINES|$ASSAY_OUT/lines|" "$ASSAY_TOOLS/lines/java/AssayLines.java"`;
  return `{ echo ${heading}; ${body}; } >"$ASSAY_TREE"/${quote(dirname(path))}/AssayLines.java`;
}
