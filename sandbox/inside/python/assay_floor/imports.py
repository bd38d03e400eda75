"""Whether an import is sure to fail, here or for the project's users."""

import ast
import os
import re
from glob import escape, glob
from pathlib import PurePosixPath as Path

from . import guards, libraries
from .classes import is_set_from_outside
from .declared import PACKAGES
from .project import TOOL_SETTINGS, git
from .source import FUNCTIONS, last_name, modules_of, names_in, nearest, strings_in

IMPORTS = (ast.Import, ast.ImportFrom)
IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError"}
READERS_INSTALL = re.compile(r"(^|/)(docs?|examples?|samples?|demos?|bench\w*)/")
BUILD_SETTINGS = [":(glob)**/setup.*", ":(glob)**/*.toml", ":(glob)**/*build*", ":(glob)**/CMakeLists.txt"]


def is_tried(node):
    return guards.is_caught(node, IMPORT_ERRORS | {"Exception", "BaseException"})


def is_optional(project, node, top):
    """Whether the code allows for a library's absence."""
    if is_tried(node) or guards.is_fallback(node, IMPORT_ERRORS) or guards.depends_on_machine(project, node):
        return True
    if any(last_name(call) == "importorskip" for call in node.source.all(ast.Call)):
        return True
    # A function may be called only once another place has found the library.
    others = (each for each in project.nodes(top, IMPORTS) if top in tops_of(each))
    return bool(nearest(node, FUNCTIONS)) and any(map(is_tried, others))


def tops_of(node):
    return [module.split(".")[0] for module in modules_of(node)]


def lacks_module(project, declared, node, module):
    """For an import whose module the checker cannot find."""
    top = module.split(".")[0]
    if top and libraries.is_installed(top):
        return not is_optional(project, node, top) and libraries.lacks_module(module)
    path = node.source.path
    folders = project.roots if top else [str(Path(path).parents[min(node.level, len(Path(path).parts)) - 1])]
    if not top or any(exists(folder, top) for folder in folders):
        return not is_tried(node) and not any(may_be_built(project, folder, module.lstrip(".")) for folder in folders)
    if is_optional(project, node, top):
        return False
    # A script finds what lies beside it, and whatever it or its runner puts on the path.
    if top in project.module_names and (not project.is_shipped(path) or "sys.path" in node.source.text):
        return not (project.modules_named(module) or module == top)
    if any(declared.is_absent_dependency(each.split(".")[0]) for each in {module, *siblings_of(node)}):
        return False
    return project.is_shipped(path) or not is_installed_by_hand(node.source, top)


def siblings_of(node):
    """What is imported beside it. A library that is not installed may depend on the module in question."""
    return [module for each in getattr(node.parent, "body", []) for module in modules_of(each)]


def exists(folder, name):
    return os.path.isdir(f"{folder}/{name}") or os.path.exists(f"{folder}/{name}.py")


def may_be_built(project, folder, module):
    """Whether a build would make the module: it has a source in another language, is ignored by git, or is named there."""
    stem = os.path.normpath(os.path.join(folder, *module.split(".")))
    if not os.path.isdir(os.path.dirname(stem) or "."):
        return False
    if any(path.endswith((".py", ".pyi", ".pyx", ".c", ".cpp", ".so", ".in")) for path in glob(f"{escape(stem)}.*")):
        return True
    name = os.path.basename(stem)
    if re.search(r"_pb2(_grpc)?$", name) or git("check-ignore", "--quiet", f"{stem}.py").returncode == 0:
        return True
    if any(source.makes_globals for source in [project.sources.get(f"{os.path.dirname(stem)}/__init__.py")] if source):
        return True
    named = rf"""[\"'/.]{name}(\.py)?[\"']"""
    return git("grep", "-qE", named, "--", *BUILD_SETTINGS).returncode == 0


def is_installed_by_hand(source, top):
    """Whether a script's library is left to its reader, or named in a manifest, a workflow, the docs or its own notes."""
    if READERS_INSTALL.search(source.path) or TOOL_SETTINGS.search(source.path):
        return True
    name = PACKAGES.get(top, top).replace("_", "[-_]")
    word = rf"(^|[^.[:alnum:]])(py|python-)?{name}([^[:alnum:]]|$)"
    notes = [line for line in source.lines if line.lstrip().startswith("#") or "pip install" in line]
    if any(re.search(name, line, re.IGNORECASE) for line in notes if re.search(r"install|[\"']", line)):
        return True
    installing = git("grep", "-qIiE", "-e", word, "--and", "-e", r"install|--with", "--", ":/", ":!*.py")
    manifests = [
        ":/*.toml",
        ":/*.cfg",
        ":/*.ini",
        ":/*requirements*",
        ":/*Pipfile",
        ":/*setup.py",
        ":/*environment.y*ml",
    ]
    return installing.returncode == 0 or git("grep", "-qIiE", word, "--", *manifests).returncode == 0


def lacks_member(project, node, module, member):
    """For `from module import member` and `module.member`, where the checker finds no such member."""
    if is_set_from_outside(project, member) and not isinstance(node, IMPORTS):
        return False
    if libraries.is_installed(module.split(".")[0]):
        is_fallback = guards.is_fallback(node, IMPORT_ERRORS | {"AttributeError"})
        return not (is_fallback or guards.depends_on_machine(project, node)) and libraries.lacks_member(module, member)
    for source in project.modules_named(module):
        if source.makes_globals or source.globals_named(member) or source.globals_named("__getattr__"):
            return False
        if source.has_star_import and any(each.globals_named(member) for each in project.mentioning(member)):
            return False
        if source.path.endswith("__init__.py") and may_be_built(project, os.path.dirname(source.path), member):
            return False
    return bool(project.modules_named(module))


def undeclared(project, declared):
    """Imports of the shipped code that work here only because the tests' packages are installed."""
    for top in declared.only_for_developers:
        for source in project.mentioning(f"import {top}") + project.mentioning(f"from {top}") + in_lists(project, top):
            if not project.is_shipped(source.path) or project.is_sample(source.path) or is_pytest_plugin(source):
                continue
            for node in (node for node in source.all(IMPORTS) if top in tops_of(node)):
                is_self_test = any("__main__" in strings_in(test) for test in guards.conditions_of(node))
                if not (is_self_test or guards.is_only_for_types(node) or is_optional(project, node, top)):
                    yield node, top


def in_lists(project, top):
    return [source for source in project.mentioning(f", {top}") if re.search(rf"import .*, {top}\b", source.text)]


def is_pytest_plugin(source):
    functions = source.all(FUNCTIONS)
    decorators = {name for function in functions for each in function.decorator_list for name in names_in(each)}
    return bool({"fixture", "hookimpl"} & decorators and "pytest" in source.imported) or any(
        function.name.startswith("pytest_") for function in functions
    )
