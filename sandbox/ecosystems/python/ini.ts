/** One setting of an INI file, as the lines of its value. */
export function iniValue(text: string, section: string, key: string): string[] {
  const value: string[] = [];
  let [inSection, inKey] = [false, false];
  for (const line of text.split(/\r?\n/).filter((each) => !/^\s*([#;]|$)/.test(each))) {
    if (/^[ \t]/.test(line)) {
      if (inKey) value.push(line);
      continue;
    }
    if (line.trim().startsWith("[")) inSection = line.trim() === `[${section}]`;
    const [name = "", ...rest] = line.split("=");
    inKey = inSection && name.trim().replaceAll("_", "-") === key;
    if (inKey) value.push(rest.join("="));
  }
  return value.map((line) => line.replace(/\s#.*/, "").trim()).filter(Boolean);
}
