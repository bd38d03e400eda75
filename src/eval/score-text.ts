import type { Mistakes, Score } from "./score.ts";

const row = (label: string, ...cells: (string | number)[]): string =>
  label.padEnd(32) + cells.map((cell) => String(cell).padStart(15)).join("");

const counts = (label: string, { wrongPasses, held }: Mistakes): string => row(label, wrongPasses.length, held.length);

const section = (heading: string, names: string[]): string[] =>
  names.length > 0 ? ["", `${heading}:`, ...names.map((name) => `  ${name}`)] : [];

const named = (setting: string, { wrongPasses, held }: Mistakes): string[] => [
  ...section(`Wrong passes with ${setting}`, wrongPasses),
  ...section(`Controls held with ${setting}`, held),
];

export function scoreText(score: Score): string {
  const { planted, controls, without, gateOn, stageOff, gateOff, retired } = score;
  const stages = Object.entries(stageOff);
  const idle = stages.filter(([, { wrongPasses }]) => wrongPasses.length === 0).map(([stage]) => stage);
  return [
    `${planted} planted defects, ${controls} clean controls`,
    "",
    row("", "Wrong passes", "Controls held"),
    counts("Gate on", gateOn),
    ...stages.map(([stage, mistakes]) => counts(`Without ${stage}`, mistakes)),
    counts("Gate off (green CI)", gateOff),
    "",
    row("", "Holds retired", "Wrong passes"),
    ...retired.map(({ by, holds, wrongPasses }) => row(by, holds, wrongPasses.length)),
    ...named("the gate on", gateOn),
    ...section("Stages whose absence changes nothing", idle),
    ...section("Stopped, but not by the rule that they were planted for", score.stoppedOtherwise),
    ...(without
      ? named(`${without} off`, score)
      : ["", "--without STAGE names what a stage alone stops; --json names all."]),
  ].join("\n");
}
