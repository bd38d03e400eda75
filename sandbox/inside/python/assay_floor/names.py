"""Keeps, of all that ty cannot resolve, what is all but sure to fail when it runs."""

import ast
import builtins
import re

from . import calls, classes, guards, imports, libraries, ty, untyped
from .declared import Declared
from .project import TOOL_SETTINGS, stored
from .source import bound_by, last_name, nearest, strings_in

CALL_RULES = (
    "unknown-argument",
    "missing-argument",
    "too-many-positional-arguments",
    "parameter-already-assigned",
    "positional-only-parameter-as-kwarg",
    "no-matching-overload",
)
RULES = ("import-not-found", "unresolved-reference", "missing-attribute", *CALL_RULES)

NO_MODULE = re.compile(r"Cannot resolve imported module `([\w.]+)`")
NO_MEMBER = re.compile(r"Module `([\w.]+)` has no member `(\w+)`")
NO_ATTRIBUTE = re.compile(r"(?:Object of type|Class) `(.+)` has no attribute `(\w+)`")
# What a value is called when its real class is not known.
VAGUE = {"object", "Literal", "type", "Exception", "BaseException", "ModuleType", "TextIO", "BinaryIO", "IO"}


def check(project, settings):
    declared, changed = Declared(settings), settings["changed"]
    before = [stored(path, blob) for path, blob in changed.items() if blob]
    words = set(re.findall(r"\w+", " ".join([*changed, *(source.text for source in before)])))
    reported = set()
    for said in ty.run(project, list(project.sources), RULES) if project.sources else ():
        source = project.sources.get(said.path)
        may_be_new = settings["changesManifest"] or said.path in changed or could_follow(said, words)
        if source and may_be_new and source.nodes and not project.is_sample(said.path):
            if is_sure(project, declared, source, said):
                reported.add((said.path, said.line))
                yield diagnostic(said.path, said.line, said.code, said.message)
    for node, message in (each for old in before for each in untyped.stranded(project, old)):
        if (node.source.path, node.lineno) not in reported:
            reported.add((node.source.path, node.lineno))
            yield diagnostic(node.source.path, node.lineno, "removed-member", message)
    for node, top in dict.fromkeys(imports.undeclared(project, declared)):
        message = f"The module `{top}` is installed only for development, so the project's users do not have it"
        yield diagnostic(node.source.path, node.lineno, "undeclared-import", message)


def diagnostic(path, line, code, message):
    return {"path": path, "line": line, "kind": "unresolved", "code": code, "message": message}


def could_follow(said, words):
    """An unchanged file can come to miss only a name that the changed ones had."""
    missing = re.findall(r"`([^`]*)`", said.message)[-1:]
    return said.code in CALL_RULES or any(word in words for name in missing for word in name.split("."))


def is_sure(project, declared, source, said):
    if said.code in CALL_RULES:
        # Tests replace what they call, and those that run speak for themselves.
        return not project.is_test(source.path) and calls.is_misfit(project, source, said)
    kinds = {"import-not-found": imports.IMPORTS, "unresolved-reference": ast.Name}.get(said.code, ast.Attribute)
    nodes = source.around(said.line, said.column, kinds)
    if kinds is ast.Attribute:
        nodes = [node for node in nodes if said.message.endswith(f"`{node.attr}`") and isinstance(node.ctx, ast.Load)]
    if not nodes or guards.is_only_for_types(nodes[0]):
        return False
    if kinds is ast.Name:
        return lacks_name(project, nodes[0])
    if kinds is ast.Attribute:
        return lacks_attribute(project, nodes[0], said.message)
    no_module, no_member = NO_MODULE.match(said.message), NO_MEMBER.match(said.message)
    if no_module:
        return imports.lacks_module(project, declared, nodes[0], no_module[1])
    return bool(no_member) and not imports.is_tried(nodes[0]) and lacks_imported(project, nodes[0], *no_member.groups())


def lacks_imported(project, node, module, member):
    if node.level > 0:
        folders = node.source.path.split("/")[: -node.level]
        # Its path from the project's folder, with a dot before it so that no library is taken for it.
        module = ".".join(["", *folders, *filter(None, [node.module])])
    return imports.lacks_member(project, node, module, member)


def lacks_name(project, node):
    name, source = node.id, node.source
    if hasattr(builtins, name) or source.makes_globals or TOOL_SETTINGS.search(source.path):
        return False
    if re.search(r"#\s*noqa(?!:)|#\s*noqa:.*\bF(821|405)\b", source.lines[node.lineno - 1], re.IGNORECASE):
        return False
    if guards.is_caught(node, {"NameError"}) or guards.depends_on_machine(project, node):
        return False
    if any(name in each.names for each in source.all(ast.Global)) and source.globals_named(name)[1:]:
        return False
    if source.has_star_import and may_come_by_star(project, source, name):
        return False
    return not is_made_builtin(project, name)


def may_come_by_star(project, source, name):
    for node in (alias.parent for alias in source.all(ast.alias) if alias.name == "*"):
        own = project.modules_named(node.module or "")
        if not own or any(each.makes_globals or each.has_star_import or each.globals_named(name) for each in own):
            is_library = node.level == 0 and libraries.is_installed(node.module.split(".")[0])
            if not (is_library and libraries.lacks_member(node.module, name)):
                return True
    return False


def is_made_builtin(project, name):
    if name in ("_", "ngettext") and any(last_name(call) == "install" for call in project.nodes("gettext", ast.Call)):
        return True
    setters = project.mentioning("builtins") + project.mentioning("__builtins__")
    stored = [
        node.attr
        for node in (each for source in setters for each in source.all(ast.Attribute))
        if isinstance(node.ctx, ast.Store)
    ]
    return name in stored or any(name in strings_in(source.nodes[0]) for source in setters if source.nodes)


def lacks_attribute(project, node, message):
    if guards.is_caught(node, {"AttributeError"}) or guards.is_asked_for(node, node.attr):
        return False
    no_member, no_attribute = NO_MEMBER.match(message), NO_ATTRIBUTE.match(message)
    if no_member:
        return imports.lacks_member(project, node, *no_member.groups())
    if not no_attribute or project.is_test(node.source.path) or node.attr.endswith("__"):
        return False
    if classes.is_set_from_outside(project, node.attr):
        return False
    kind = no_attribute[1]
    if re.fullmatch(r"(type\[)?Self@\w+\]?", kind):
        own = nearest(node, ast.ClassDef)
        return bool(own) and classes.lack_attribute(project, [own], node.attr) and not classes.is_mixin(project, own)
    names = classes_in(kind)
    return bool(names) and all(class_lacks(project, node, name) for name in names)


def class_lacks(project, node, name):
    if not name.isidentifier() or name in VAGUE:
        return False
    own = classes.named(project, name)
    if own:
        is_interface = any("Protocol" in classes.bases_of(each) for each in own)
        if is_interface or not classes.lack_attribute(project, own, node.attr):
            return False
        # The message does not say whose class of this name it means.
        is_meant = name in map(bound_by, node.source.nodes) or not libraries.classes_named(node.source, name)
        return is_meant or libraries.lacks_attribute(node.source, name, node.attr)
    derived = classes.with_descendants(project, classes.children(project, name))
    if any(classes.may_have(each, node.attr) for each in derived) or guards.depends_on_machine(project, node):
        return False
    return libraries.lacks_attribute(node.source, name, node.attr)


def classes_in(kind):
    """The members of a type, less `None`, their parameters, and what a test has ruled out."""
    kind = re.sub(r'Literal\["(?:[^"\\]|\\.)*"(?:, "(?:[^"\\]|\\.)*")*\]|LiteralString', "str", kind)
    while re.search(r"\[[^][]*\]", kind):
        kind = re.sub(r"\[[^][]*\]", "", kind)
    members = re.sub(r" & ~[\w.]+", "", kind).split(" | ")
    return [re.sub(r"^\(?(?:\w+\.)*(\w+)\)?$", r"\1", each) for each in members if each != "None"]
