import type { Diagnostic } from "../../../../gate/schema/checks.ts";

const namesIn = (text: string): Set<string> => new Set(text.split(/\s+/));

// The linters copy one another's rules, so a name is given without its plugin, its dashes and its capitals.
const UNRESOLVED = namesIn(`noundef jsxnoundef noundeclaredvariables nounresolved nounresolvedimports named namespace
  nomissingimport nomissingrequire noextraneousdependencies noextraneousimport noextraneousrequire noundeclareddependencies`);

/** Filed as likely faults, though honest code silences them daily. */
const TASTE =
  namesIn(`nounusedvars nounusedvariables nounusedimports nounusedfunctionparameters nounusedprivateclassmembers
  noexplicitany noimplicitanylet nononnullassertion bantscomment notsignore bantypes norequireimports novarrequires
  nounsafeassignment nounsafememberaccess nounsafeargument nounsafereturn nounsafecall nounsafefunctiontype
  explicitfunctionreturntype explicitmoduleboundarytypes restricttemplateexpressions unboundmethod noconsole noconsolelog
  noawaitinloop nocontrolregex nocontrolcharactersinregex notemplatecurlyinstring noassigninexpressions noprototypebuiltins
  nousebeforedefine noconstantcondition noarrayindexkey useexhaustivedependencies noemptyinterface noconfusingvoidtype nothenproperty`);

/** Filed as suggestions, though they find faults. */
const FAULTS = namesIn("noeval noimpliedeval noglobalassign noredeclare rulesofhooks nofloatingpromises");

/** `isProblem` is the linter's own view, that the rule finds faults and not matters of taste. */
export function kindOfRule(rule: string, isProblem: boolean): Diagnostic["kind"] {
  const name = (/[\w-]+(?=\)?$)/.exec(rule)?.[0] ?? "").replaceAll("-", "").toLowerCase();
  if (UNRESOLVED.has(name)) return "unresolved";
  return FAULTS.has(name) || (isProblem && !TASTE.has(name)) ? "bug" : "style";
}
