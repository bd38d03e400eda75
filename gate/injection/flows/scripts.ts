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

const INVOKES = /(?:^\s*(?:- )?(?:run: |RUN )?|; *)(?:iex|Invoke-Expression) ?\(/;
const PIPES_TO_INVOKE = /^(?!\s*(?:echo|Write-))(?=.*\| *(?:iex|Invoke-Expression)\b)/;
const POWERSHELL_ENDS = [
  { sink: INVOKES, source: /\b(?:iwr|irm|Invoke-(?:WebRequest|RestMethod)|DownloadString)\b/, flow: FLOWS.download },
  { sink: INVOKES, source: /FromBase64String/, flow: FLOWS.decoded },
  { sink: PIPES_TO_INVOKE, source: /DownloadString/, flow: FLOWS.download },
  { sink: PIPES_TO_INVOKE, source: /FromBase64String/, flow: FLOWS.decoded },
];

/** With no tree to follow, finds only a source that stands in its sink's arguments. */
export const flowsOnOneLine = (lines: string[], ends = ENDS): Flow[] =>
  lines.flatMap((text, index) =>
    ends
      .filter(
        ({ sink, source }) =>
          source.test(text) && !COMMENT.test(text) && sink.test(text) && source.test(text.slice(text.search(sink))),
      )
      .map(({ flow }) => ({
        ...flow,
        sourceLine: index + 1,
        line: index + 1,
        identity: `${flow.what}\n${text.trim()}`,
      })),
  );

/** The forms of PowerShell that a shell's grammar cannot read. */
export const flowsInPowerShell = (lines: string[]): Flow[] => flowsOnOneLine(lines, POWERSHELL_ENDS);
