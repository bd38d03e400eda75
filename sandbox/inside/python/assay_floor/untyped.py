"""Uses of a member that the patch took away, on values whose type no checker can tell."""

import ast

from . import classes, guards, libraries
from .calls import accepts
from .source import DEFINITIONS, FUNCTIONS, bound_by, is_stored, last_name, nearest, strings_in


def members_of(source):
    """By name, what gives the file's classes each member."""
    members = {}
    for node in source.nodes:
        if bound_by(node) and isinstance(nearest(node, DEFINITIONS), ast.ClassDef):
            members.setdefault(bound_by(node), []).append(node)
        elif isinstance(node, ast.Attribute) and is_stored(node) and last_name(node.value) == "self":
            members.setdefault(node.attr, []).append(node)
    return members


def shapes(nodes):
    return {ast.dump(node.args) if isinstance(node, FUNCTIONS) else "" for node in nodes}


def stranded(project, old):
    """Each use, with its message, that fitted a member of the file as the base had it and now fits none anywhere."""
    new = project.sources.get(old.path)
    if project.is_test(old.path) or (new and (new.bytes == old.bytes or not new.nodes)):
        return
    kept = members_of(new) if new else {}
    for name, before in members_of(old).items():
        if name.endswith("__") or shapes(before) <= shapes(kept.get(name, [])) or may_be_made(project, name, before):
            continue
        uses = [node for node in project.nodes(name, ast.Attribute) if node.attr == name and not is_stored(node)]
        now = definitions_of(project, name)
        for use in uses:
            if not now:
                message = f"Nothing defines the attribute `{name}` any more"
            elif fits(before, use) and not fits(now, use):
                message = f"No method `{name}` takes these arguments any more"
            else:
                continue
            if not is_guarded(project, use) and not may_be_a_librarys(project, use):
                yield use, message


def definitions_of(project, name):
    """The tests' stand-ins do not count, since they keep a stale use green."""
    sources = [source for source in project.mentioning(name) if not project.is_test(source.path)]
    stored = [node for source in sources for node in source.all(ast.Attribute) if node.attr == name and is_stored(node)]
    return stored + [
        node for source in sources for node in members_of(source).get(name, []) + source.globals_named(name)
    ]


def may_be_made(project, name, before):
    """Whether the classes that had it could now get it in a way that no definition shows."""
    owners = {owner.name for owner in (nearest(node, ast.ClassDef) for node in before) if owner}
    family = classes.family_of(project, [kind for owner in owners for kind in classes.named(project, owner)])
    # A class that is gone shows where it is imported, and its members' names may well be other things' too.
    if not family or any(classes.is_opaque(project, kind) or classes.may_have(kind, "__getattr__") for kind in family):
        return True
    calls = [call for call in project.nodes(name, ast.Call) if not project.is_test(call.source.path)]
    by_keyword = (call for call in calls if last_name(call) == "SimpleNamespace")
    by_string = (call for call in calls if last_name(call) in ("setattr", "namedtuple", "NamedTuple", "add_argument"))
    return any(name == each.arg for call in by_keyword for each in call.keywords) or any(
        name in text.replace("-", "_") for call in by_string for text in strings_in(call)
    )


def fits(definitions, use):
    """True unless it is a call that each of them, being a plain method, refuses."""
    call = use.parent
    if getattr(call, "func", None) is not use or any(isinstance(each, ast.Starred) for each in call.args):
        return True
    return any(
        not is_plain_method(node) or node.parent.name == last_name(use.value) or accepts(node, call)
        for node in definitions
    )


def is_plain_method(node):
    return isinstance(node, FUNCTIONS) and isinstance(node.parent, ast.ClassDef) and not node.decorator_list


def is_guarded(project, use):
    if project.is_test(use.source.path) or project.is_sample(use.source.path):
        return True
    return guards.is_caught(use, {"AttributeError", "TypeError"}) or guards.is_asked_for(use, use.attr)


def may_be_a_librarys(project, use):
    """Whether it is reached from an imported name, which the checker has judged, or some library's class has the name."""
    first = next((each for each in ast.walk(use.value) if isinstance(each, ast.Name)), None)
    if first and any(isinstance(node, ast.alias) for node in use.source.globals_named(first.id)):
        return True
    users = [source for source in project.mentioning(use.attr) if not project.is_test(source.path)]
    return libraries.offers(users, use.attr)
