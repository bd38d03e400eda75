"""What shows that code expects to fail, or runs only where it will not."""

import ast

from .source import DEFINITIONS, FUNCTIONS, above, bound_by, last_name, names_in, nearest, strings_in

EXPECTS = {"suppress", "raises", "assertRaises", "assertRaisesRegex"}
PROBES = {"version_info", "hexversion", "python_version", "python_implementation", "find_spec", "hasattr", "getattr"}
PROBES_OF_MODULES = {"sys": ("platform", "implementation", "version", "modules"), "os": ("name",)}
EXITS = (ast.Return, ast.Raise, ast.Continue)


def is_caught(node, errors):
    """Whether one of these errors is handled by name. A bare `except` counts as BaseException."""
    for parent, child in above(node):
        if child in getattr(parent, "handlers", ()):
            continue
        handlers = parent.handlers if hasattr(parent, "handlers") and child in parent.body else []
        if any(errors & (names_in(handler.type) if handler.type else {"BaseException"}) for handler in handlers):
            return True
        managers = [item.context_expr for item in getattr(parent, "items", ())]
        if any(last_name(call) in EXPECTS and errors & names_in(call) for call in managers + [parent]):
            return True
    return False


def is_fallback(node, errors):
    """Whether it runs only after one of these errors, as the second of two ways to get something."""
    handler = nearest(node, ast.ExceptHandler)
    return bool(handler and handler.type and errors & names_in(handler.type))


def is_only_for_types(node):
    for parent, child in above(node):
        if isinstance(parent, ast.If) and last_name(parent.test) in ("TYPE_CHECKING", "MYPY") and child in parent.body:
            return True
        if child is getattr(parent, "annotation", None) or child is getattr(parent, "returns", None):
            is_local = isinstance(parent, ast.AnnAssign) and isinstance(
                nearest(parent, (*FUNCTIONS, ast.ClassDef)), FUNCTIONS
            )
            is_deferred = any(alias.name == "annotations" for alias in node.source.all(ast.alias))
            if is_local or is_deferred:
                return True
    return False


def is_asked_for(node, name):
    """Whether the code around it looks for the name first, as `hasattr(x, "name")` does."""
    scope = nearest(node, FUNCTIONS) or node.source.nodes[0]
    calls = [each for each in ast.walk(scope) if isinstance(each, ast.Call)]
    return any(last_name(call) in ("hasattr", "getattr") and name in strings_in(call) for call in calls)


def conditions_of(node):
    """The tests that decide whether a node runs, those of earlier exits and of skips included."""
    for parent, child in above(node):
        if isinstance(parent, (ast.If, ast.IfExp)) and child is not parent.test:
            yield parent.test
        if isinstance(parent, ast.BoolOp):
            yield from parent.values[: parent.values.index(child)]
        yield from (each for each in getattr(parent, "decorator_list", ()) if "skip" in (last_name(each) or ""))
        body = getattr(parent, "body", None)
        if isinstance(body, list) and child in body:
            earlier = [each for each in body[: body.index(child)] if isinstance(each, ast.If)]
            yield from (each.test for each in earlier if isinstance(each.body[-1], EXITS))


def depends_on_machine(project, node):
    """Whether it runs only on some platforms or versions, or where something is installed."""
    tests = list(conditions_of(node))
    return any(map(probes, tests)) or any(is_flag(project, name) for test in tests for name in globals_in(test))


def globals_in(test):
    """The names in it that a module may hold: `WIN` and `compat.WIN`, but not `self.ready`."""
    for node in ast.walk(test):
        first = node.value if isinstance(node, ast.Attribute) else node
        if isinstance(first, ast.Name) and test.source.globals_named(first.id):
            yield last_name(node)


def probes(test):
    def is_probe(node):
        owner = getattr(node.value, "id", None)
        return owner == "platform" or node.attr in PROBES_OF_MODULES.get(owner, ())

    return bool(PROBES & names_in(test)) or any(
        is_probe(each) for each in ast.walk(test) if isinstance(each, ast.Attribute)
    )


def is_flag(project, name):
    """A module's constant or one-line function that holds the answer of a probe, or of trying an import."""
    for node in project.nodes(name, (ast.Name, *FUNCTIONS), rf"(?m)^\s*(def {name}\(|{name} *[:=])"):
        if bound_by(node) != name or nearest(node, DEFINITIONS):
            continue
        if isinstance(node, FUNCTIONS) and isinstance(node.body[-1], ast.Return) and probes(node.body[-1]):
            return True
        if isinstance(node, ast.Name) and (probes(node.parent) or nearest(node, ast.ExceptHandler)):
            return True
    return False
