"""What the project's own classes may have at run time, beyond what a type checker sees."""

import ast
import builtins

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
    return [node for node in project.nodes(name, ast.ClassDef) if name in bases_of(node)]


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
    return bool(is_decorated(kind) or metaclasses - {"ABCMeta"} or has_foreign_base(project, kind))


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
    for node in project.nodes(attribute, (ast.Attribute, ast.Call)):
        if isinstance(node, ast.Call):
            if last_name(node) in ("setattr", "__setattr__") and attribute in strings_in(node):
                return True
        elif node.attr == attribute and is_stored(node) and not isinstance(node.parent, ast.AugAssign):
            if last_name(node.value) != "self" or not nearest(node, ast.ClassDef):
                return True
    return False


def is_filled_from_outside(project, name):
    """Whether a function or module that names the class also sets attributes by computed names."""
    setters = [node for node in project.nodes(name, ast.Call) if sets_unknown_names(node)]
    return any(name in names_in(nearest(node, FUNCTIONS) or node) for node in setters)


def is_mixin(project, kind):
    """A class that is only ever a part of others, which may lie outside the project."""
    builds = any(bound_by(node) in ("__init__", "__new__") for node in kind.body) or kind.decorator_list
    is_made = any(last_name(call) == kind.name for call in project.nodes(kind.name, ast.Call))
    return set(bases_of(kind)) <= EMPTY_BASES and not builds and not is_made


def lack_attribute(project, classes, attribute):
    """Whether no object of these classes, or of any that the project derives from them, can have it."""
    family = with_ancestors(project, with_descendants(project, classes))
    if any(is_opaque(project, kind) or may_have(kind, attribute) for kind in family):
        return False
    if any(is_filled_from_outside(project, kind.name) for kind in classes):
        return False
    # The checker has looked at the classes' own bases, but not at those that a subclass adds.
    seen = with_ancestors(project, classes)
    added = [(kind.source, base) for kind in family if kind not in seen for base in bases_of(kind)]
    standard = [(source, base) for source, base in added if base not in EMPTY_BASES and not named(project, base)]
    return all(libraries.lacks_attribute(source, base, attribute) for source, base in standard)
