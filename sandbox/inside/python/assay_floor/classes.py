"""What the project's own classes may have at run time, beyond what a type checker sees."""

import ast
import builtins
import re

from . import libraries
from .source import DEFINITIONS, FUNCTIONS, bound_by, is_stored, last_name, modules_of, names_in, nearest, strings_in

# These leave a signature, or a class's members, as a type checker understands them.
PLAIN_DECORATORS = {
    *("staticmethod", "classmethod", "abstractmethod", "override", "final", "overload", "deprecated"),
    *("dataclass", "total_ordering", "unique", "runtime_checkable", "contextmanager", "asynccontextmanager"),
}
EMPTY_BASES = {"object", "ABC", "Generic", "Protocol"}


def is_decorated(definition):
    return any(last_name(each) not in PLAIN_DECORATORS for each in definition.decorator_list)


def named(project, name):
    return [node for node in project.nodes(f"class {name}", ast.ClassDef) if node.name == name]


def bases_of(kind):
    return [last_name(base) or "" for base in kind.bases]


def spread(classes, step):
    found = list(classes)
    for kind in found:
        found.extend(each for each in step(kind) if each not in found)
    return found


def children(project, name):
    heading = rf"(?s)\bclass\s(?:(?![)\w]:\s).)*?[(,.\s]{re.escape(name)}\b"
    return [node for node in project.nodes(name, ast.ClassDef, heading) if name in bases_of(node)]


def with_descendants(project, classes):
    return spread(classes, lambda kind: children(project, kind.name))


def with_ancestors(project, classes):
    return spread(classes, lambda kind: [each for base in bases_of(kind) for each in named(project, base)])


def has_foreign_base(project, kind):
    """A library's base class may give it anything, as an ORM's does."""

    def is_known(base):
        name = last_name(base) or ""
        first = next((each.id for each in ast.walk(base) if isinstance(each, ast.Name)), None)
        imports = [node.parent for node in kind.source.globals_named(first) if isinstance(node, ast.alias)]
        tops = [module.split(".")[0] for node in imports for module in modules_of(node)]
        if tops and all(map(libraries.is_installed, tops)):
            return all(map(libraries.is_standard, tops))
        return hasattr(builtins, name) or any(each is not kind for each in named(project, name))

    return not all(map(is_known, kind.bases))


def is_opaque(project, kind):
    """Whether something other than its body decides what it has."""
    metaclasses = {last_name(keyword.value) for keyword in kind.keywords if keyword.arg == "metaclass"}
    is_metaclass = any(base == "type" or base.endswith("Meta") for base in bases_of(kind))
    is_stand_in = isinstance(kind.parent, (ast.If, ast.ExceptHandler))
    is_unusual = is_decorated(kind) or metaclasses - {"ABCMeta"} or is_metaclass or is_stand_in
    return bool(is_unusual or has_foreign_base(project, kind))


def may_have(kind, attribute):
    for node in ast.walk(kind):
        if bound_by(node) in (attribute, "__getattr__", "__getattribute__") and nearest(node, DEFINITIONS) is kind:
            return True
        if isinstance(node, ast.Attribute) and is_stored(node) and node.attr in (attribute, "__dict__", "__class__"):
            return True
        if isinstance(node, ast.Assign) and "__slots__" in names_in(node) and attribute in strings_in(node):
            return True
        if sets_unknown_names(node):
            return True
    return False


def sets_unknown_names(node):
    if isinstance(node, ast.Subscript):
        return is_stored(node) and last_name(node.value) in ("__dict__", "vars", "locals")
    if not isinstance(node, ast.Call):
        return False
    if last_name(node) in ("setattr", "__setattr__"):
        return not any(isinstance(name, ast.Constant) for name in node.args[:2])
    return last_name(node) in ("update", "setdefault") and bool({"__dict__", "vars"} & names_in(node.func))


def is_set_from_outside(project, attribute):
    """Whether any code gives some other object an attribute of this name."""
    for node in project.nodes(attribute, (ast.Attribute, ast.Call), rf"\.{attribute}\b(?![(.[])|setattr"):
        if isinstance(node, ast.Call):
            if last_name(node) in ("setattr", "__setattr__") and attribute in strings_in(node):
                return True
        elif node.attr == attribute and is_stored(node) and not isinstance(node.parent, ast.AugAssign):
            if last_name(node.value) != "self" or not nearest(node, ast.ClassDef):
                return True
    return False


def is_filled_from_outside(project, name):
    """Whether a function or module that names the class also sets attributes by computed names."""
    setters = [
        node for node in project.nodes(name, ast.Call, "setattr|__dict__|vars|locals") if sets_unknown_names(node)
    ]
    return any(name in names_in(nearest(node, FUNCTIONS) or node) for node in setters)


def is_mixin(project, kind):
    """A class that the project never builds, so that it is a part of others which lie outside."""

    def is_whole(each):
        if each.decorator_list or any(bound_by(node) in ("__init__", "__new__") for node in each.body):
            return True
        if any(base not in EMPTY_BASES and not named(project, base) for base in bases_of(each)):
            return True
        return any(last_name(call) == each.name for call in project.nodes(each.name, ast.Call))

    return not any(map(is_whole, family_of(project, [kind])))


def family_of(project, classes):
    return with_ancestors(project, with_descendants(project, classes))


def lack_attribute(project, classes, attribute):
    """Whether no object of these classes, or of any that the project derives from them, can have it."""
    family = family_of(project, classes)
    if any(is_opaque(project, kind) or may_have(kind, attribute) for kind in family):
        return False
    if any(is_filled_from_outside(project, kind.name) for kind in classes):
        return False
    # The checker has looked at the classes' own bases, but not at those that a subclass adds. Stubs omit private names.
    seen = [] if attribute.startswith("_") else with_ancestors(project, classes)
    added = [(kind.source, base) for kind in family if kind not in seen for base in bases_of(kind)]
    standard = [(source, base) for source, base in added if base not in EMPTY_BASES and not named(project, base)]
    return all(libraries.lacks_attribute(source, base, attribute) for source, base in standard)
