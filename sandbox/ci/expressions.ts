/** Undefined is a value that only a run could tell. */
type Value = string | undefined;

const TOKEN = /'(?:[^']|'')*'|[\w.*-]+|[=!<>]=|&&|\|\||\S/g;
const LONGEST = 200;

const isTrue = (value: string): boolean => !["", "false", "0", "null"].includes(value);

const COMPARISONS = new Map<string, (one: string, other: string) => boolean>([
  ["==", (one, other) => one === other || (!isTrue(one) && !isTrue(other))],
  ["!=", (one, other) => one !== other && (isTrue(one) || isTrue(other))],
  ["contains", (one, other) => one.includes(other)],
  ["startswith", (one, other) => one.startsWith(other)],
  ["endswith", (one, other) => one.endsWith(other)],
]);

function compared(how: string, one: Value, other: Value): Value {
  const compare = COMPARISONS.get(how.toLowerCase());
  return compare && one !== undefined && other !== undefined
    ? String(compare(one.toLowerCase(), other.toLowerCase()))
    : undefined;
}

/** The value of a workflow's expression, as far as `lookUp` knows its names. */
export function evaluate(expression: string, lookUp: (name: string) => Value): Value {
  const tokens: string[] = expression.match(TOKEN) ?? [];
  if (tokens.length > LONGEST) return undefined;
  const take = (token: string): boolean => tokens[0] === token && !!tokens.shift();
  function either(): Value {
    const left = both();
    if (!take("||")) return left;
    const right = either();
    return left === undefined || isTrue(left) ? left : right;
  }
  function both(): Value {
    const left = comparison();
    if (!take("&&")) return left;
    const right = both();
    if (left !== undefined) return isTrue(left) ? right : left;
    return right === "false" ? right : undefined;
  }
  function comparison(): Value {
    const left = operand();
    return /^([=!]=|[<>]=?)$/.test(tokens[0] ?? "") ? compared(tokens.shift() ?? "", left, operand()) : left;
  }
  function list(): Value[] {
    const values: Value[] = [];
    while (tokens.length > 0 && !take(")")) if (!take(",")) values.push(either());
    return values;
  }
  function operand(): Value {
    const token = tokens.shift() ?? "";
    if (token === "(") return list()[0];
    if (token === "!") {
      const value = operand();
      return value === undefined ? value : String(!isTrue(value));
    }
    if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
    if (!take("(")) return /^(true|false|null|[\d.]+)$/.test(token) ? token : lookUp(token);
    const [one, other] = list();
    return compared(token, one, other);
  }
  const value = either();
  return tokens.length === 0 ? value : undefined;
}

/** Whether an `if` is sure to be false. */
export function isFalse(condition: string, lookUp: (name: string) => Value): boolean {
  const value = evaluate(condition.replace(/\$\{\{|\}\}/g, ""), lookUp);
  return value !== undefined && !isTrue(value);
}
