import { firstLine, kindOf, lastLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { became, leftOut, type Mutation, madeWrong, type Stretch, type Switched } from "../parts/mutations.ts";
import { isConstant } from "./positions.ts";

/** It keeps a line on the map, as unknown, where no breakage can be written. */
export const UNBREAKABLE = 'compile_error!("")';
/** The results of these take their type from a later use. */
const INFERRED =
  /\b(collect|into|try_into|parse|sum|product|unzip|default|from_str|from_iter|as_ref|borrow|transmute)\(/;

export const RUNTIME =
  '\nmod __assay { const FOLDER: &str = "%ASSAY_LINES%"; include!("%ASSAY_TOOLS%/lines/runtime.rs"); }\n';

/** The path from a node to the module at its file's end. */
function runtimeFrom(node: SyntaxNode): string {
  const depth = node.ancestors().filter((each) => kindOf(each) === "mod_item").length;
  return `${"super::".repeat(depth) || "self::"}__assay`;
}

const holdsBlock = (node: SyntaxNode): boolean =>
  firstLine(node) !== lastLine(node) && nodesOfKind(node, ["block", "match_block"]).length > 0;

interface Switch extends Pick<Mutation, "detail" | "about" | "firstLineOnly"> {
  kind?: Mutation["kind"];
  /** `on` is the code that says whether it is switched on. */
  around(on: string): [before: string, after: string];
  /** What takes the node's place in a constant. */
  replacement: string;
}

export function switched(node: SyntaxNode, { around, replacement, ...rest }: Switch): Mutation {
  const common = { node, kind: "value" as const, firstLineOnly: holdsBlock(rest.about ?? node), ...rest };
  if (isConstant(node)) return { ...common, replacement };
  return { ...common, wrap: (id) => around(`${runtimeFrom(node)}::on(${id})`) };
}

export const swap = (node: SyntaxNode, broken: string, detail = became(node, broken), about = node): Mutation =>
  switched(node, { detail, about, replacement: broken, around: (on) => [`(if ${on} { ${broken} } else { `, " })"] });

export const force = (node: SyntaxNode, truth: boolean, detail = became(node, String(truth))): Mutation =>
  switched(node, { detail, replacement: String(truth), around: (on) => [truth ? `(${on} || ` : `(!${on} && `, ")"] });

export const skip = (node: SyntaxNode): Mutation =>
  switched(node, { kind: "step", detail: leftOut(node), replacement: "()", around: (on) => [`if !${on} { `, "; }"] });

/** Code before a node that takes its place, and speaks for all its lines that have nothing of their own. */
export const preceded = (node: SyntaxNode, detail: string, code: (on: string) => string, about = node): Mutation =>
  switched(node, {
    detail,
    about,
    firstLineOnly: false,
    replacement: code("true") + node.text(),
    around: (on) => [code(on), ""],
  });

/** A method can only be looked up on a type that is known by then. */
function hasKnownType(node: SyntaxNode): boolean {
  const [kind, holder] = [
    kindOf(node),
    node.ancestors().find((each) => /^(let_|closure_|function_)/.test(kindOf(each))),
  ];
  if (
    !/^((call|try|await|field|unary|index)_expression|identifier)$/.test(kind) ||
    kindOf(node.parent()) === "range_expression"
  )
    return false;
  // An argument's type may be settled by the call, and then it is coerced to it.
  if (kindOf(node.parent()) === "arguments" && !/^(Some|Ok)$/.test(node.parent()?.prev()?.text() ?? "")) return false;
  if (kindOf(holder) === "function_item" || holder?.field("type")) return !/assignment/.test(kindOf(node.parent()));
  return node.text() === "None" || (kind === "call_expression" && !INFERRED.test(node.text()));
}

/** As an argument, the value keeps its temporaries, and is coerced as it was before. */
export function wrong(node: SyntaxNode, constant = UNBREAKABLE, detail = madeWrong(node)): Mutation {
  const label = kindOf(node.parent()) === "shorthand_field_initializer" ? `${node.text()}: ` : "";
  const calls = nodesOfKind(node, ["call_expression"]).flatMap(
    (call) => /\w+$/.exec(call.field("function")?.text() ?? "") ?? [],
  );
  const common = { node, kind: "value" as const, detail, firstLineOnly: false, calls };
  if (isConstant(node)) return { ...common, replacement: constant };
  const [name, end] = hasKnownType(node) ? ["probed", ", |__assay| __assay.wrong())"] : ["value", ")"];
  return { ...common, wrap: (id) => [`${label}${runtimeFrom(node)}::${name}(${id}, `, end] };
}

/** It breaks nothing, but tells whether a test runs the node. */
export function watched(node: SyntaxNode): Mutation {
  const common = { node, kind: "step" as const, detail: leftOut(node) };
  if (isConstant(node)) return { ...common, replacement: UNBREAKABLE };
  return { ...common, wrap: (id) => [`{ ${runtimeFrom(node)}::value(${id}, ()); `, " }"] };
}

/** Two copies of a block cannot share a static, or give one unnamed type. */
function canBeTwinned(block: SyntaxNode): boolean {
  const owner = block.ancestors().find((each) => kindOf(each) === "function_item");
  const isOpaque = /\bimpl\b/.test(owner?.field("return_type")?.text() ?? "");
  const items = nodesOfKind(block, ["static_item", "impl_item", "inner_attribute_item", "ERROR"]);
  return !!owner && !isOpaque && !isConstant(block) && items.length === 0;
}

/** The function around the stretch begins by returning what its old body gives. */
export function oldBody(
  root: SyntaxNode,
  undone: SyntaxNode,
  { start, end, replacement }: Stretch,
): Switched | undefined {
  const bodiesIn = (tree: SyntaxNode): SyntaxNode[] =>
    nodesOfKind(tree, ["function_item"]).flatMap((each) => each.field("body") ?? []);
  const node = bodiesIn(root).findLast((each) => each.range().start.index < start && end < each.range().end.index);
  if (!node || !canBeTwinned(node)) return;
  const [from, to] = [node.range().start.index, node.range().end.index + replacement.length - (end - start)];
  const old = bodiesIn(undone).find((each) => each.range().start.index === from && each.range().end.index === to);
  const brace = node.child(0);
  if (!old || !brace || !canBeTwinned(old)) return;
  // A wrap around the whole body would be blamed for the compiler's errors in it.
  return { node: brace, wrap: (id) => ["", ` if ${runtimeFrom(node)}::on(${id}) { return ${old.text()}; } `] };
}
