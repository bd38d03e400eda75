"""Whether a call that the checker finds at odds with a signature is sure to fail."""

import ast
import inspect
import re

from . import classes, guards, libraries
from .source import FUNCTIONS, last_name

CALLEE = re.compile(r" (?:of|to) (?:[a-z ]+ )?`(?:[\w.]*?(\w+)\.)?(\w+)`")


def is_misfit(project, source, said):
    callee = CALLEE.search(said.message)
    owner, name = callee.groups() if callee else (None, None)
    call = call_at(source, said, name)
    if not call or "Union variant" in said.details or guards.is_caught(call, {"TypeError"}):
        return False
    if said.code == "no-matching-overload":
        return not guards.depends_on_machine(project, call) and is_refused(call)
    called = last_name(call.func)
    if name in (None, "__init__", "__new__") or classes.named(project, name):
        # A variable may hold a subclass, and what follows a class among its subclass's bases may take the arguments.
        if not (classes.named(project, called) or called in (owner, name, "cls")) or (called, owner) == (
            name,
            "object",
        ):
            return False
        own = classes.named(project, called) or classes.named(project, owner or name or "")
        if own:
            return not any(classes.is_opaque(project, kind) for kind in classes.with_ancestors(project, own))
        # A library's constructor that nobody wrote down is the checker's guess.
        return name is not None and not guards.depends_on_machine(project, call)
    # A variable may hold another function by the time that it is called.
    if name != called and not any((alias.name, alias.asname) == (name, called) for alias in source.all(ast.alias)):
        return False
    if isinstance(call.func, ast.Attribute) and classes.is_set_from_outside(project, name):
        return False
    own = [node for node in project.nodes(f"def {name}", FUNCTIONS) if node.name == name]
    heirs = classes.with_descendants(project, classes.children(project, owner)) if owner else []
    if any(node.parent in heirs and accepts(node, call) for node in own):
        return False
    meant = [node for node in own if getattr(node.parent, "name", None) == owner]
    # A decorator may fill in arguments, whatever its type says.
    return not any(map(classes.is_decorated, meant)) if meant else not guards.depends_on_machine(project, call)


def call_at(source, said, name):
    """A missing argument is shown at the start of its call, and any other fault at the argument."""
    calls = source.around(said.line, said.column, ast.Call)
    if said.code in ("missing-argument", "no-matching-overload"):
        return next((call for call in calls if last_name(call) == name), calls[0] if calls else None)
    place = source.place(said.line, said.column)
    return next((call for call in calls if (call.func.end_lineno, call.func.end_col_offset) < place), None)


def is_refused(call):
    """An overload may be missed for a loose type alone, so the library's real signature is asked."""
    keywords = {keyword.arg: None for keyword in call.keywords}
    if None in keywords or any(isinstance(each, ast.Starred) for each in call.args):
        return False
    try:
        signature = inspect.signature(libraries.value_of(call.func), follow_wrapped=False)
    except (AttributeError, TypeError, ValueError):
        return False
    try:
        signature.bind(*call.args, **keywords)
    except TypeError:
        return True
    return False


def accepts(method, call):
    """Whether a method could take these arguments."""
    signature = method.args
    ordered = [each.arg for each in signature.posonlyargs + signature.args][1:]
    keywords = {keyword.arg for keyword in call.keywords}
    given = keywords | set(ordered[: len(call.args)])
    needed = set(ordered[: len(ordered) - len(signature.defaults)])
    needed |= {each.arg for each, default in zip(signature.kwonlyargs, signature.kw_defaults) if default is None}
    known = {None, *ordered, *(each.arg for each in signature.kwonlyargs)}
    has_room = signature.vararg or len(call.args) <= len(ordered)
    return bool(has_room and (signature.kwarg or keywords <= known) and (None in keywords or needed <= given))
