/** Prints a Markdown table's heading, and returns what prints a row: a slow benchmark shows each as it comes. */
export function table(title: string, columns: string[]): (...cells: (string | number)[]) => void {
  const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}
