import type { Line } from "../../patch/lines.ts";
import { FLOWS, type Flow } from "./flow.ts";

/** Scripting languages for which there is no grammar. */
export const UNPARSED_SCRIPT =
  /\.(rb|rake|gemspec|php|pl|pm|lua)$|(^|\/)(Rakefile|Gemfile|Vagrantfile|Podfile|Fastfile)$/i;

const EVALUATES = /(?<![\w.>$])(?:(?:instance_|class_)?eval|system|shell_exec|passthru|loadstring)[ (]/;
const SENDS = /\b(?:Net::HTTP|HTTParty|Faraday|RestClient)\.(?:post|put|get)|\bCURLOPT_POSTFIELDS\b/;
const DOWNLOADS = /\b(?:Net::HTTP|HTTParty|Faraday|RestClient)\.get|\bURI\.open|\bfile_get_contents\(["']https?:/;
const DECODES = /\b(?:base64_decode|decode_base64|\w{0,10}decode64|gzinflate|gzuncompress|hex2bin|str_rot13)\b/;
const ENVIRONMENT = /\bENV\.(?:to_\w+|inspect)|\$_ENV\b(?!\[)|\bgetenv\(\)/;
const COMMENT = /^\s*(#|\/\/|\/?\*|--)/;

const ENDS = [
  { sink: EVALUATES, source: DOWNLOADS, flow: FLOWS.download },
  { sink: EVALUATES, source: DECODES, flow: FLOWS.decoded },
  { sink: SENDS, source: ENVIRONMENT, flow: FLOWS.environment },
];

/** With no tree to follow, finds only a source that stands in its sink's arguments. */
export const flowsOnOneLine = (lines: Line[]): Flow[] =>
  lines
    .filter(({ text }) => !COMMENT.test(text))
    .flatMap(({ text, number }) =>
      ENDS.filter(({ sink, source }) => sink.test(text) && source.test(text.slice(text.search(sink)))).map(
        ({ flow }) => ({ ...flow, sourceLine: number, line: number, identity: `${flow.what}\n${text.trim()}` }),
      ),
    );
