import { describe, expect, test } from "vitest";
import { lostName } from "../../../gate/checks/lost-name.ts";
import { lostNames, publicAmong } from "../../../gate/facts/public-names.ts";
import { findingsOf } from "../../../gate/findings.ts";
import { change, submission, task, version } from "../../support/submission.ts";

/** A patch on `files`, with all fetched that `wants` asks for. An edit is a new text, null, or an old and a new piece. */
function patched(files, edits, fields = {}, wants = lostName.wants) {
  const edited = (path, edit) => {
    if (!Array.isArray(edit)) return edit;
    expect(files[path]).toContain(edit[0]);
    return files[path].replace(...edit);
  };
  const changes = Object.entries(edits).map(([path, edit]) => change(path, files[path] ?? null, edited(path, edit)));
  const head = { ...files, ...Object.fromEntries(changes.map((each) => [each.path, each.head?.text])) };
  const lookups = { files: {}, searches: {}, blobs: {} };
  for (;;) {
    const made = submission({ changes, paths: Object.keys(files), lookups, ...fields });
    const wanted = wants(made);
    if (!wanted.leadsOn) return made;
    for (const path of wanted.files) lookups.files[path] = files[path] ?? null;
    for (const word of wanted.searches ?? [])
      lookups.searches[word] = Object.keys(head).filter((path) => head[path]?.includes(word));
  }
}

const lost = (files, edits) => lostNames(patched(files, edits)).map(({ name, what }) => `${name} ${what}`);
const cases = (files, rows) =>
  test.each(rows)("%s", (_, edits, ...expected) => expect(lost(files, edits)).toEqual(expected));
const manifest = (fields) => JSON.stringify({ name: "shop", ...fields });

const TYPESCRIPT = {
  "package.json": manifest({
    exports: { ".": { types: "./dist/index.d.ts", import: "./dist/index.mjs" }, "./tax/*": "./dist/tax/*.js" },
    bin: { shop: "dist/cli.js" },
  }),
  "src/index.ts":
    'export * from "./cart.js";\nexport { round as roundCents } from "./money.js";\nexport * as units from "./units.js";\n',
  "src/cart.ts": `export class Cart {
  constructor(public owner: string) {}
  total(rate: number, digits = 2) { return 1; }
  private sum() { return 1; }
  /** @internal */
  reset() {}
}
export enum Size { Small, Large }
export type Mode = "fast" | "safe";
export interface Options { strict?: boolean }
export function open({ path, mode }: Where) {}
export function pick(a: string): string;
export function pick(a: string, b: number): string;
export function pick(a: string, b?: number) { return a; }
`,
  "src/money.ts": "export const round = (amount: number) => amount;\nexport const floor = 1;\n",
  "src/units.ts": "export const gram = 1;\nexport const ton = 2;\n",
  "src/tax/vat.ts": "export default function vat(net: number) {}\n",
};

describe("TypeScript", () => {
  const cart = (...edit) => ({ "src/cart.ts": edit });
  const total = "  total(rate: number, digits = 2) { return 1; }\n";
  cases(TYPESCRIPT, [
    ["a re-export goes", { "src/index.ts": ["round as roundCents", ""] }, "roundCents is gone"],
    ["what a re-export leads to goes", { "src/money.ts": ["round", "rounded"] }, "roundCents is gone"],
    ["what no entry offers goes", { "src/money.ts": ["floor", "down"] }],
    ["a namespace loses a name", { "src/units.ts": ["ton", "tonne"] }, "units.ton is gone"],
    [
      "a star names only some",
      { "src/index.ts": ["* from", "{ Cart, Size, Mode, Options, open } from"] },
      "pick is gone",
    ],
    ["`export` goes", cart("export enum", "enum"), "Size is no longer public"],
    [
      "it is exported further down",
      cart("export enum Size { Small, Large }", "enum Size { Small, Large }\nexport { Size };"),
    ],
    [
      "an alias stays",
      cart("export enum Size { Small, Large }", "export enum Fit { Small, Large }\nexport { Fit as Size };"),
    ],
    ["an enum's member", cart("Small, ", ""), "Size.Small is gone"],
    ["a union's member", cart('"safe"', '"slow"'), "Mode.safe is gone"],
    ["an interface's field", cart("strict", "exact"), "Options.strict is gone"],
    ["a method is made private", cart("  total", "  private total"), "Cart.total is no longer public"],
    ["a parameter property", cart("public owner", "owner"), "Cart.owner is gone"],
    ["a private method", cart("sum", "add")],
    ["an internal method", cart("reset", "clear")],
    [
      "a method is inherited",
      {
        "src/cart.ts": `class Base {\n${total}}\n${TYPESCRIPT["src/cart.ts"].replace(total, "").replace("Cart", "Cart extends Base")}`,
      },
    ],
    [
      "a new parent lacks it",
      {
        "src/cart.ts": `class Base {}\n${TYPESCRIPT["src/cart.ts"].replace(total, "").replace("Cart", "Cart extends Base")}`,
      },
      "Cart.total is gone",
    ],
    ["a positional parameter is renamed", cart("rate:", "tax:")],
    ["an optional parameter is added", cart("digits = 2", "digits = 2, unit?: string")],
    ["a parameter goes", cart(", digits = 2", ""), "Cart.total has lost its parameter `digits`"],
    ["a default goes", cart("digits = 2", "digits: number"), "Cart.total now requires `digits`"],
    [
      "a constructor needs more",
      cart("owner: string", "owner: string, id: number"),
      "Cart has a new required parameter `id`",
    ],
    ["the rest absorbs it", cart("rate: number, digits = 2", "...all: number[]")],
    ["an option is renamed", cart("path, mode", "path, kind"), "open no longer takes `mode` by that name"],
    ["options are read later", cart("{ path, mode }", "where")],
    [
      "overloads become one",
      cart("export function pick(a: string): string;\nexport function pick(a: string, b: number): string;\n", ""),
    ],
    [
      "an overload goes",
      cart("export function pick(a: string): string;\n", ""),
      "pick has a new required parameter `b`",
    ],
    [
      "a file moves",
      { "src/money.ts": null, "src/cents.ts": TYPESCRIPT["src/money.ts"], "src/index.ts": ["money", "cents"] },
    ],
    ["a file is deleted under its re-export", { "src/money.ts": null }, "roundCents is gone"],
    ["a pattern's module goes", { "src/tax/vat.ts": null }, "default is gone"],
    ["a subpath goes", { "package.json": ["./tax/*", "./taxes/*"] }, "default is gone"],
    ["a command goes", { "package.json": ['"shop":"dist', '"store":"dist'] }, "shop is no longer a command"],
    ["the build's folder changes", { "package.json": TYPESCRIPT["package.json"].replaceAll("dist", "build") }],
    ["it comes from a dependency", { "src/index.ts": ['"./cart.js"', '"carts"'], "src/cart.ts": null }],
  ]);

  test("an application has no users, and a private package at the top that declares an interface has", () => {
    const edits = cart("export enum", "enum");
    expect(lost({ ...TYPESCRIPT, "package.json": manifest({ private: true, main: "src/index.ts" }) }, edits)).toEqual(
      [],
    );
    expect(
      lost({ ...TYPESCRIPT, "package.json": manifest({ private: true, exports: "./src/index.ts" }) }, edits),
    ).toHaveLength(1);
  });

  test("a pattern that exports every file makes no source public", () => {
    const open = manifest({ exports: { ".": "./dist/index.js", "./*": "./*" } });
    expect(lost({ ...TYPESCRIPT, "package.json": open }, { "src/money.ts": ["floor", "down"] })).toEqual([]);
  });

  test("only the base can say that a file is generated", () => {
    const marked = `// @generated\n${TYPESCRIPT["src/cart.ts"]}`;
    expect(lost({ ...TYPESCRIPT, "src/cart.ts": marked }, cart("Small, ", ""))).toEqual([]);
    expect(lost(TYPESCRIPT, { "src/cart.ts": marked.replace("Small, ", "") })).toHaveLength(1);
  });

  test("no file is fetched for a change within a body, or one that only adds", () => {
    expect(patched(TYPESCRIPT, cart("{ return 1; }", "{ return 2; }\n  count() {}")).lookups.files).toEqual({});
  });

  test("stars in a circle end", () => {
    const files = {
      ...TYPESCRIPT,
      "src/cart.ts": 'export * from "./index.js";\nexport class A extends A { b() {} }\n',
    };
    expect(lost(files, cart("b()", "c()"))).toEqual(["A.b is gone"]);
  });

  test("says what is public at head", () => {
    const names = [
      ...["round", "floor"].map((name) => ({ path: "src/money.ts", name })),
      ...["total", "sum"].map((name) => ({ path: "src/cart.ts", name, owner: "Cart" })),
      { path: "src/units.ts", name: "gram" },
    ];
    const made = patched(TYPESCRIPT, {}, {}, (each) => publicAmong(each, names).wanted);
    expect(publicAmong(made, names).found.map(({ name }) => name)).toEqual(["round", "total", "gram"]);
  });
});

describe("CommonJS", () => {
  const files = {
    "package.json": manifest({}),
    "index.js":
      'const { parse } = require("./lib/parse");\nfunction format(a) { return a; }\nmodule.exports = { parse, format, Box: require("./lib/box") };\n',
    "lib/parse.js": "exports.parse = function (text) {};\nexports.scan = 1;\n",
    "lib/box.js": "function Box() {}\nBox.prototype.open = function () {};\nmodule.exports = Box;\n",
  };
  cases(files, [
    ["a key goes", { "index.js": ["parse, format", "parse"] }, "format is no longer public"],
    ["an assignment goes", { "lib/parse.js": ["exports.parse", "exports.read"] }, "parse is gone"],
    ["a prototype's method", { "lib/box.js": ["open", "unlock"] }, "Box.default.open is gone"],
    [
      "a new parameter is needed",
      { "index.js": ["(a) { return a;", "(a, b) { return a + b.c;"] },
      "format has a new required parameter `b`",
    ],
    ["a new parameter is tested for", { "index.js": ["(a) { return a;", "(a, b) { return a + (b || 1);"] }],
    [
      "it becomes a module",
      {
        "index.js":
          'export { parse } from "./lib/parse.js";\nexport function format(a) {}\nexport * as Box from "./lib/box.js";\n',
      },
    ],
  ]);
});

const PYTHON = {
  "pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:main"\n',
  "src/shop/__init__.py":
    'from ._money import to_cents\nfrom .cart import Cart, total\n\n__all__ = ["Cart", "total", "to_cents"]\n',
  "src/shop/_money.py": "def to_cents(amount):\n    pass\n\ndef helper():\n    pass\n",
  "src/shop/cart.py": `import os

class Cart:
    def __init__(self, owner):
        self.owner = owner
        self._rows = []

    def add(self, item, count=1):
        pass

def total(rows, rate=0, *, digits=2):
    pass
`,
  "src/shop/tax.py":
    "from dataclasses import dataclass\n\n@dataclass\nclass Rate:\n    name: str\n    share: float = 0\n\ndef vat(net, /):\n    pass\n",
};

describe("Python", () => {
  const cart = (...edit) => ({ "src/shop/cart.py": edit });
  const tax = (...edit) => ({ "src/shop/tax.py": edit });
  const total = "def total(rows, rate=0, *, digits=2):\n    pass\n";
  const moved = {
    ...cart(total, ""),
    "src/shop/sums.py": total,
    "src/shop/__init__.py": ["Cart, total\n", "Cart\nfrom .sums import total\n"],
  };
  cases(PYTHON, [
    ["it leaves `__all__`", { "src/shop/__init__.py": ['"total", ', ""] }, "total is no longer public"],
    ["its import goes", { "src/shop/__init__.py": ["Cart, total\n", "Cart\n"] }, "total is gone"],
    [
      "a private module's re-exported function",
      { "src/shop/_money.py": ["amount", "value"] },
      "to_cents no longer takes `amount` by that name",
    ],
    ["a private module's other function", { "src/shop/_money.py": ["helper", "aid"] }],
    ["a public module's function", tax("def vat", "def _vat"), "vat is gone"],
    ["an alias stays", tax("def vat(net, /):\n    pass\n", "def tax(net, /):\n    pass\n\nvat = tax\n")],
    [
      "`__getattr__` supplies it",
      tax("def vat(net, /):\n    pass\n", 'def __getattr__(name):\n    if name == "vat":\n        pass\n'),
    ],
    ["an import goes", cart("import os\n", "")],
    ["it moves, and is still re-exported", moved],
    [
      "a module is renamed",
      { "src/shop/tax.py": null, "src/shop/taxes.py": PYTHON["src/shop/tax.py"] },
      "Rate is gone",
      "vat is gone",
    ],
    [
      "a module becomes a package",
      {
        "src/shop/tax.py": null,
        "src/shop/tax/__init__.py": "from ._all import *\n",
        "src/shop/tax/_all.py": PYTHON["src/shop/tax.py"],
      },
    ],
    ["a method", cart("def add", "def put"), "Cart.add is gone"],
    ["an attribute", cart("self.owner", "self.user"), "Cart.owner is gone"],
    [
      "an attribute becomes a property",
      cart(
        "self.owner = owner\n        self._rows = []",
        "self._owner = owner\n\n    @property\n    def owner(self):\n        pass",
      ),
    ],
    ["a keyword is renamed", cart("digits", "places"), "total no longer takes `digits` by that name"],
    ["a positional-only parameter is renamed", tax("net", "amount")],
    ["parameters swap", cart("item, count=1", "count, item=1"), "Cart.add takes `item` in another position"],
    [
      "one is put before another",
      cart("item, count=1", "item, note=None, count=1"),
      "Cart.add has a new parameter `note` before `count`",
    ],
    ["one becomes keyword-only", cart("rate=0, *", "*, rate=0"), "total no longer takes `rate` by position"],
    ["a new required keyword", cart("digits=2", "digits=2, unit"), "total has a new required parameter `unit`"],
    ["they are absorbed", cart("rate=0, *, digits=2", "*args, **kwargs")],
    [
      "a record needs more",
      tax("    name: str\n", "    name: str\n    code: str\n"),
      "Rate has a new parameter `code` before `share`",
    ],
    ["a record may have more", tax("= 0\n", '= 0\n    code: str = ""\n')],
    ["a script goes", { "pyproject.toml": ['shop = "shop.cli:main"', ""] }, "shop is no longer a command"],
  ]);

  test("a name may not leave a module that the manual tells users to import", () => {
    expect(lost({ ...PYTHON, "README.md": "    from shop.cart import total\n" }, moved)).toEqual(["total is gone"]);
  });

  test("where nothing is distributed, only what the manual names is public", () => {
    const { "pyproject.toml": _, ...files } = PYTHON;
    expect(lost(files, tax("def vat", "def tax"))).toEqual([]);
    expect(lost({ ...files, "README.md": "Call `vat(net)`.\n" }, tax("def vat", "def tax"))).toEqual(["vat is gone"]);
  });
});

describe("Go", () => {
  const cart =
    "package shop\n\ntype Cart struct {\n\tOwner, Note string\n\trows int\n}\n\nconst (\n\tSmall = iota\n\tLarge\n)\n\nvar (\n\tLimit = 1\n)\n";
  const total = "func (c *Cart) Total(net, tax int) int { return 0 }\n";
  const files = {
    "go.mod": "module example.invalid/shop\n",
    "cart.go": cart,
    "total.go": `package shop\n\n${total}`,
    "internal/rows/rows.go": "package rows\n\nfunc Read() {}\n",
    "server/main.go": "// A command.\npackage main\n\nfunc Serve() {}\n",
  };
  cases(files, [
    ["a field", { "cart.go": ["Note", "note"] }, "Cart.Note is gone"],
    ["a constant", { "cart.go": ["\tLarge\n", ""] }, "Large is gone"],
    ["a variable", { "cart.go": ["Limit", "Most"] }, "Limit is gone"],
    ["a method in another file", { "total.go": null }, "Cart.Total is gone"],
    ["a method moves", { "total.go": null, "cart.go": cart + total }],
    [
      "a method is promoted",
      {
        "total.go": `package shop\n\ntype sums struct{}\n${total.replace("Cart", "sums")}`,
        "cart.go": ["\trows int", "\t*sums"],
      },
    ],
    [
      "an alias stays",
      { "cart.go": `${cart.replace("Cart", "Basket")}type Cart = Basket\n`, "total.go": ["Cart", "Basket"] },
    ],
    ["parameters swap", { "total.go": ["net, tax", "tax, net"] }, "Cart.Total takes `net` in another position"],
    ["parameters are renamed", { "total.go": ["net, tax", "a, b"] }],
    [
      "a new parameter",
      { "total.go": ["tax int", "tax int, unit string"] },
      "Cart.Total has a new required parameter `unit`",
    ],
    ["new options", { "total.go": ["tax int", "tax int, options ...Option"] }],
    ["an internal package", { "internal/rows/rows.go": null }],
    ["a command", { "server/main.go": ["Serve", "Run"] }],
  ]);
});

describe("Rust", () => {
  const files = {
    "Cargo.toml": '[package]\nname = "shop"\n[features]\nfast = []\n',
    "src/lib.rs":
      "mod cart;\nmod sums;\npub mod tax;\npub use cart::{Cart, Size};\npub mod units {\n    pub const GRAM: u8 = 1;\n}\n",
    "src/cart.rs":
      "pub struct Cart { pub owner: u8, rows: u8 }\n#[derive(Clone, Debug)]\npub enum Size { Small, Large }\npub fn helper() {}\n",
    "src/sums.rs": "use crate::Cart;\nimpl Cart {\n    pub fn total(&self, rate: u8) {}\n}\n",
    "src/tax/mod.rs": "mod vat;\npub use self::vat::*;\n",
    "src/tax/vat.rs": "pub fn vat(net: u8) {}\n#[doc(hidden)]\npub fn raw() {}\n",
  };
  cases(files, [
    ["a `pub use` loses a name", { "src/lib.rs": ["Cart, Size", "Cart"] }, "Size is gone"],
    ["a module is made private", { "src/lib.rs": ["pub mod tax", "mod tax"] }, "tax is no longer public"],
    [
      "a module is renamed under an alias",
      { "src/lib.rs": ["pub mod units", "pub use self::weights as units;\npub mod weights"] },
    ],
    ["an inner module's constant", { "src/lib.rs": ["GRAM", "G"] }, "units.GRAM is gone"],
    ["through a glob", { "src/tax/vat.rs": ["pub fn vat", "pub(crate) fn vat"] }, "tax.vat is no longer public"],
    ["a private module's function", { "src/cart.rs": ["helper", "aid"] }],
    ["a hidden function", { "src/tax/vat.rs": ["raw", "bare"] }],
    ["a field", { "src/cart.rs": ["pub owner", "owner"] }, "Cart.owner is no longer public"],
    ["a derived trait", { "src/cart.rs": ["Clone, ", ""] }, "Size.Clone is gone"],
    [
      "a derive is written out",
      { "src/cart.rs": ["#[derive(Clone, Debug)]", "impl fmt::Debug for Size {}\n#[derive(Clone)]"] },
    ],
    ["a variant", { "src/cart.rs": ["Small, ", ""] }, "Size.Small is gone"],
    ["a method in another file", { "src/sums.rs": [", rate: u8", ""] }, "Cart.total has lost its parameter `rate`"],
    ["a method moves to a trait", { "src/sums.rs": ["impl Cart {\n    pub fn", "impl Sums for Cart {\n    fn"] }],
    ["a macro makes it", { "src/tax/vat.rs": ["pub fn vat(net: u8) {}", "tax_function!(vat);"] }],
    ["a feature", { "Cargo.toml": ["fast", "quick"] }, "fast is no longer a feature"],
  ]);

  test("a program's library is public only as far as the manual names it", () => {
    const [program, edits] = [{ ...files, "src/main.rs": "fn main() {}\n" }, { "src/tax/vat.rs": ["net: u8", ""] }];
    expect(lost(program, edits)).toEqual([]);
    expect(lost({ ...program, "README.md": "Call `tax::vat`.\n" }, edits)).toEqual([
      "tax.vat has lost its parameter `net`",
    ]);
  });
});

describe("Java", () => {
  const [path, parent] = ["src/main/java/shop/Cart.java", "src/main/java/shop/Base.java"];
  const files = {
    "pom.xml": "<project></project>",
    [parent]: "package shop;\npublic class Base {\n  public void clear() {}\n}\n",
    [path]: `package shop;
public class Cart extends Base {
  public static final int LIMIT = 1;
  public enum Size { SMALL, LARGE }
  public void add(String item) {}
  public void add(int id) {}
  public void clear() {}
  protected int total(int net, int tax) { return 0; }
  void reset() {}
}
`,
  };
  const cart = (...edit) => ({ [path]: edit });
  cases(files, [
    ["a class is deleted", { [path]: null }, "Cart is gone"],
    ["a constant", cart("LIMIT", "MOST"), "Cart.LIMIT is gone"],
    ["an enum's member", cart("SMALL, ", ""), "Cart.Size.SMALL is gone"],
    ["a protected method", cart("protected", "private"), "Cart.total is no longer public"],
    ["a package's own method", cart("reset", "wipe")],
    ["an override goes", cart("  public void clear() {}\n", "")],
    ["an overload goes", cart("  public void add(int id) {}\n", ""), "Cart.add has lost its overload `(int)`"],
    ["an overload comes", cart("  void reset", "  public void add(int id, int count) {}\n  void reset")],
    ["a type is widened", cart("String item", "CharSequence item")],
    ["a new parameter", cart("int tax", "int tax, int unit"), "Cart.total has a new required parameter `unit`"],
    [
      "the implicit constructor goes",
      cart("  void reset", "  public Cart(int id) {}\n  void reset"),
      "Cart.Cart has a new required parameter `id`",
    ],
  ]);

  test("a module's descriptor says which packages are public", () => {
    const described = (name) => ({ ...files, "src/main/java/module-info.java": `module shop { exports ${name}; }` });
    expect(lost(described("shop"), cart("LIMIT", "MOST"))).toHaveLength(1);
    expect(lost(described("shop.api"), cart("LIMIT", "MOST"))).toEqual([]);
  });
});

describe("the finding", () => {
  const findings = (edits, fields) => {
    const made = patched(PYTHON, edits, fields);
    return findingsOf(lostName, made, made);
  };
  const effects = (edits, text, standing) =>
    findings(edits, { task: task(text, standing) }).map(({ effect }) => effect);
  const gone = { "src/shop/tax.py": ["def vat(net, /):\n    pass\n", ""] };
  const signature = (...edit) => ({ "src/shop/cart.py": edit });

  test("is one for a file, at the base's line, and no description waives it", () => {
    expect(findings({ "src/shop/tax.py": "" }, { description: "Remove `Rate` and `vat`." })).toMatchObject([
      {
        effect: "escalate",
        message: "Users of `shop.tax` will break: `Rate` is gone; `vat` is gone.",
        span: { path: "src/shop/tax.py", line: 4, side: "base" },
      },
    ]);
  });

  test.each([
    "Remove vat",
    "Tidy up\n\nPlease delete the deprecated helpers `gross()` and `shop.tax.vat()`.",
    "Rename `vat` to `sales_tax`",
    "Tidy up\n\n`vat` should be removed.",
    "Tidy up\n\nNobody calls `vat` any more. Drop it.",
    "Make `vat` private",
    "Tidy up\n\nRemove these functions:\n\n- `gross`\n- `vat`",
    "Remove `vat`, but keep `Rate`",
    "Tidy up\n\nAllow: vat",
    "Tidy up\n\nAllow: src/shop/tax.py",
  ])("is waived by %j", (text) => expect(effects(gone, text)).toEqual(["note"]));

  test.each([
    "`vat` rounds wrongly",
    "Remove the rounding from `vat`",
    "Remove `vat`'s rounding",
    "Replace `gross` with `vat`",
    "Tidy up\n\nDo not remove `vat`.",
    "Tidy up\n\n`vat` must not be removed.",
    "Remove `vat_rate`",
    "Remove `gross` and keep `vat`",
    "Tidy up\n\n`gross` duplicates `vat`. Remove it.",
    "Rename `vat` to `sales_tax`\n\nKeep the old name as an alias.",
    "Tidy up\n\n> Remove `vat`",
    "Remove dead code",
  ])("is not waived by %j", (text) => expect(effects(gone, text)).toEqual(["escalate"]));

  test("is not waived by an outsider, nor for the names that the task leaves out", () => {
    expect(effects(gone, "Remove vat", "outsider")).toEqual(["escalate"]);
    expect(effects({ "src/shop/tax.py": "" }, "Remove vat").sort()).toEqual(["escalate", "note"]);
    expect(effects({ "src/shop/tax.py": null }, "Remove the `shop.tax` module")).toEqual(["note"]);
  });

  test.each([
    [["digits", "places"], "Rename the `digits` parameter of `total` to `places`", "note"],
    [["digits", "places"], "`total` ignores its `digits` parameter", "escalate"],
    [["digits", "places"], "Add a `unit` parameter to `total`", "escalate"],
    [["digits=2", "digits"], "Make `digits` required in `total`", "note"],
    [["digits=2", "digits=2, unit"], "`total` should take a `unit` argument", "note"],
    [["digits=2", "digits=2, unit"], "Add an optional `unit` parameter to `total`", "escalate"],
    [["digits=2", "digits=2, unit"], "`total` should accept negative rows", "escalate"],
    [["rows, rate=0", "rate, rows=0"], "Swap the order of the arguments of `total`", "note"],
  ])("for %j, %j gives %s", (edit, text, effect) => expect(effects(signature(...edit), text)).toEqual([effect]));

  test("leaves a name that a recent commit added to the rule on reverts", () => {
    const path = "src/shop/tax.py";
    const [before, after] = [PYTHON[path].replace(...gone[path]), PYTHON[path]].map((text) => version(path, text).blob);
    const earlier = [
      { commit: "e".repeat(40), subject: "Add vat", distance: 0, path, blobBefore: before, blobAfter: after },
    ];
    expect(findings(gone, { earlier })).toEqual([]);
  });
});
