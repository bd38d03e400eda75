import { derived } from "../../derived.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import type { Binding, Link, Module, Outline, Project, Visibility } from "../../languages/parts/public-names.ts";
import { textAt } from "../../patch/files.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";

export interface Place {
  path: string;
  line: number;
}

type Placed = Binding & Place & { module: Module };

/** What a name stands for. With neither declarations nor a module, it is something that cannot be read. */
export interface Found {
  visibility: Visibility;
  /** The places that lead to it, the declaration last. */
  trail: Place[];
  declarations: Placed[];
  module?: Module;
}

export interface Members {
  byName: Map<string, Found>;
  /** What it inherits from, and cannot be read. */
  unread: Set<string>;
}

const UNKNOWN: Found = { visibility: "unlisted", trail: [], declarations: [] };
const WIDEST_FIRST: Visibility[] = ["public", "unlisted", "private"];
const narrower = (a: Visibility, b: Visibility) => (WIDEST_FIRST.indexOf(a) > WIDEST_FIRST.indexOf(b) ? a : b);

export const idOf = ({ path, inner = [] }: Module): string => [path, ...inner].join("#");
export const spelled = ({ from, names }: Link): string => [from ?? "", ...names].join(" ");

export const outlineOf = derived((file: FileVersion): Outline | undefined => {
  const part = languageFor(file.path)?.publicNames;
  const root = part && treeOf(file);
  return root ? part.outlineOf(root, file.path) : undefined;
});

const bindingsIn = derived((outline: Outline) => Map.groupBy(outline.bindings, ({ name }) => name));

/** Kept by the changes, which stay the same while lookups are added, so that no file is parsed twice. */
const unchangedFiles = derived((_: Change[]) => new Map<string, FileVersion>());

/** The names that modules offer on one side of a patch. It notes the files that it would need to say more. */
export class Surface implements Project {
  readonly lacking = new Set<string>();
  readonly #submission: Submission;
  readonly #side: "base" | "head";
  readonly #changed: Map<string, FileVersion>;
  readonly #before: Surface | undefined;
  readonly #resolving = new Set<string>();
  #paths: Set<string> | undefined;

  /** With `before`, a link to a module that only that side has leads nowhere, and not out of the repository. */
  constructor(submission: Submission, side: "base" | "head", before?: Surface) {
    this.#submission = submission;
    this.#side = side;
    this.#before = before;
    this.#changed = new Map(submission.changes.flatMap((each) => each[side] ?? []).map((file) => [file.path, file]));
  }

  get paths(): Set<string> {
    const { paths, changes } = this.#submission;
    const old = () => new Set(changes.flatMap(({ base }) => base?.path ?? []));
    this.#paths ??= new Set(paths).difference(old()).union(new Set(this.#changed.keys()));
    return this.#paths;
  }

  read(path: string): string {
    return this.file(path)?.text ?? "";
  }

  file(path: string): FileVersion | undefined {
    if (this.#changed.has(path) || !this.paths.has(path)) return this.#changed.get(path);
    const text = textAt(this.#submission, this.#side, path);
    if (text === undefined) return void this.lacking.add(path);
    const known = unchangedFiles(this.#submission.changes);
    if (known.get(path)?.text !== text) known.set(path, { path, kind: "file", blob: "", text });
    return known.get(path);
  }

  /** Of a module of several files, only those that hold one of `words` are parsed. */
  outlinesOf(module: Module, words?: string[]): { path: string; outline: Outline }[] {
    return (module.files ?? [module.path]).flatMap((path) => {
      const file = this.file(path);
      if (!file || (module.files && words?.every((word) => !file.text?.includes(word)))) return [];
      const outline = (module.inner ?? []).reduce((outer, name) => outer?.inner?.get(name), outlineOf(file));
      return outline ? [{ path, outline }] : [];
    });
  }

  /** A module, and those whose names it takes in for its users. */
  withStars(module: Module): { modules: Module[]; unread: Set<string> } {
    const [modules, unread] = [new Map([[idOf(module), module]]), new Set<string>()];
    for (const each of modules.values()) {
      for (const { link, visibility } of this.outlinesOf(each, []).flatMap(({ outline }) => outline.stars ?? [])) {
        const target = visibility === "private" ? undefined : this.follow(link, each, true);
        if (target?.module) modules.set(idOf(target.module), target.module);
        else if (target) unread.add(spelled(link));
      }
    }
    return { modules: [...modules.values()], unread };
  }

  /** Every name that a module binds or takes in, private ones too. */
  namesIn(module: Module): string[] {
    const outlines = this.withStars(module).modules.flatMap((each) => this.outlinesOf(each));
    return [...new Set(outlines.flatMap(({ outline }) => [...bindingsIn(outline).keys()]))];
  }

  find(module: Module, name: string): Found | undefined {
    return this.#once(`${idOf(module)} ${name}`, () => {
      const outlines = this.outlinesOf(module, [name]);
      const own = outlines.flatMap(({ path, outline }) =>
        (bindingsIn(outline).get(name) ?? []).map((each) => ({ ...each, path, module })),
      );
      const bound = this.#resolve(own);
      const taken = !bound || bound.visibility === "private" ? this.#throughStars(module, name) : undefined;
      const found = taken && taken.visibility !== "private" ? taken : (bound ?? taken);
      const isUnread = (module.files ?? [module.path]).some((path) => this.lacking.has(path));
      if (!found) return isUnread || outlines.some(({ outline }) => outline.mayBind?.has(name)) ? UNKNOWN : undefined;
      const listed = outlines[0]?.outline.listed;
      if (!listed) return found;
      const line = listed.get(name)?.line;
      if (!line) return { ...found, visibility: "private" };
      return { ...found, visibility: "public", trail: [{ path: module.path, line }, ...found.trail] };
    });
  }

  /** Undefined where the link is broken. A module may share its name with a function, so `toModule` says which is meant. */
  follow({ from, names }: Link, origin: Module, toModule = false): Found | undefined {
    const part = languageFor(origin.files?.[0] ?? origin.path)?.publicNames;
    const module = from === undefined ? origin : part?.moduleAt(from, origin, this);
    if (!module) return this.#before && part?.moduleAt(from ?? "", origin, this.#before) ? undefined : UNKNOWN;
    let found: Found | undefined = { ...UNKNOWN, module };
    for (const [index, name] of names.entries()) {
      if (!found?.module) return found && (this.membersOf(found)?.byName.get(name) ?? UNKNOWN);
      const inner: Found | undefined =
        toModule || index < names.length - 1 ? this.#innerModule(found.module, name) : undefined;
      found = inner ?? this.find(found.module, name);
      // A name that the file does not bind is built in, or another package's.
      if (!found && index === 0 && from === undefined) return UNKNOWN;
    }
    return found;
  }

  /** A type's own members, those declared apart from it, and those that it inherits. */
  membersOf({ declarations }: Found): Members | undefined {
    const [first] = declarations;
    if (!first) return undefined;
    return this.#once(`${first.path} ${first.line} ${first.name} members`, () => {
      const own = declarations.flatMap(({ members = [], path, module }) =>
        members.map((each) => ({ ...each, path, module })),
      );
      const all = [...own, ...this.#additionsTo(first)];
      if (all.length === 0 && declarations.every(({ members }) => !members)) return undefined;
      const members: Members = { byName: new Map(), unread: new Set() };
      for (const { inherits = [], module } of declarations) {
        for (const link of inherits) {
          const inherited = this.membersOf(this.follow(link, module) ?? UNKNOWN);
          for (const [name, found] of inherited?.byName ?? []) members.byName.set(name, found);
          for (const name of inherited?.unread ?? [spelled(link)]) members.unread.add(name);
        }
      }
      for (const [name, same] of Map.groupBy(all, ({ name }) => name)) {
        const found = this.#resolve(same);
        if (found) members.byName.set(name, found);
      }
      return members;
    });
  }

  #innerModule(module: Module, name: string): Found | undefined {
    const bindings = this.outlinesOf(module, [name]).flatMap(({ outline }) => bindingsIn(outline).get(name) ?? []);
    const link = bindings.find((each) => each.link?.names.length === 0)?.link;
    return link && this.follow(link, module);
  }

  /** They are looked for in the type's own module, and in the changed files. */
  #additionsTo(type: Placed): Placed[] {
    const own = new Set(type.module.files ?? [type.path]);
    const others = [...this.#changed.values()]
      .filter(
        ({ path, text }) => !own.has(path) && languageFor(path) === languageFor(type.path) && text?.includes(type.name),
      )
      .map(({ path }): Module => ({ path }));
    return [type.module, ...others].flatMap((module) =>
      this.outlinesOf(module, [type.name]).flatMap(({ path, outline }) =>
        (outline.additions ?? [])
          .filter(({ owner }) => owner === type.name)
          .filter(({ owner }) => this.find(module, owner)?.declarations[0]?.path === type.path)
          .flatMap(({ members }) => members.map((each) => ({ ...each, path, module }))),
      ),
    );
  }

  /** Of several bindings of one name, the most visible count. */
  #resolve(bindings: Placed[]): Found | undefined {
    const visibility = WIDEST_FIRST.find((each) => bindings.some((one) => one.visibility === each)) ?? "private";
    const widest = bindings.filter((each) => each.visibility === visibility);
    const declarations = widest.filter(({ link }) => !link);
    if (declarations.length > 0) return { visibility, trail: declarations.slice(0, 1), declarations };
    for (const each of widest) {
      const target = each.link && this.follow(each.link, each.module);
      if (!target) continue;
      const isHidden = target.visibility === "private" && each.link?.from !== undefined;
      const isBroken = isHidden && !languageFor(each.path)?.publicNames?.importsPrivateNames;
      return { ...target, visibility: isBroken ? "private" : visibility, trail: [each, ...target.trail] };
    }
    return undefined;
  }

  #throughStars(module: Module, name: string): Found | undefined {
    let hidden: Found | undefined;
    for (const { link, visibility } of this.outlinesOf(module, []).flatMap(({ outline }) => outline.stars ?? [])) {
      const source = this.#once(`${idOf(module)} * ${spelled(link)}`, () => this.follow(link, module, true))?.module;
      const found = source && this.find(source, name);
      const taken = found && { ...found, visibility: narrower(visibility, found.visibility) };
      if (taken?.visibility === "public") return taken;
      if (hidden?.visibility !== "unlisted") hidden = taken ?? hidden;
    }
    return hidden;
  }

  /** Modules import each other in circles. */
  #once<Result>(key: string, compute: () => Result): Result | undefined {
    if (this.#resolving.has(key)) return undefined;
    this.#resolving.add(key);
    const result = compute();
    this.#resolving.delete(key);
    return result;
  }
}
