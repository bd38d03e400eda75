/** A target of a Makefile or a justfile. */
export interface Recipe {
  target: string;
  needs: string[];
  /** Each runs in a shell of its own. A leading `-` ignores its failure. */
  lines: { script: string; ignoresFailure: boolean }[];
}

export const holdsRecipes = (path: string): boolean => /(make|just)file$|\.mk$/i.test(path);

export function recipesOf(text: string): Recipe[] {
  const recipes: Recipe[] = [{ target: "", needs: [], lines: [] }];
  for (const line of text.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    const [, target, needs = ""] = /^@?([\w/-]+)[^:=#]*:(?!=)([^#]*)/.exec(line) ?? [];
    const [, marks = "", script] = /^\s+([@+-]*)([^\s#].*)/.exec(line) ?? [];
    if (target) recipes.push({ target, needs: needs.split(/\s+/).filter(Boolean), lines: [] });
    else if (script) recipes.at(-1)?.lines.push({ script: script.trimEnd(), ignoresFailure: marks.includes("-") });
  }
  return recipes;
}
