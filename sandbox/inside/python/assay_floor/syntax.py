"""Compiles the changed files with the project's own interpreter."""

import ast
import re
import shutil
import subprocess
import sys
import warnings

COMPILE = "import sys; compile(sys.stdin.buffer.read(), '', 'exec')"


def check(project, settings):
    warnings.simplefilter("ignore")
    for source in filter(None, map(project.sources.get, settings["paths"])):
        try:
            compile(source.bytes, source.path, "exec", dont_inherit=True)
            if settings["oldest"] and project.is_shipped(source.path):
                ast.parse(source.bytes, feature_version=(3, max(settings["oldest"], 7)))
        except (SyntaxError, ValueError) as error:
            may_be_newer = project.is_test(source.path) or not settings["statesVersion"]
            if project.is_sample(source.path) or (may_be_newer and newer_python_compiles(source)):
                continue
            # A line's number would make an old error that has moved look new.
            message = re.sub(r" \(detected at line \d+\)| on line \d+", "", getattr(error, "msg", str(error)))
            line = max(getattr(error, "lineno", None) or 1, 1)
            yield {
                "path": source.path,
                "line": line,
                "kind": "syntax",
                "code": type(error).__name__,
                "message": message,
            }


def newer_python_compiles(source):
    newer = (shutil.which(f"python3.{minor}") for minor in range(30, sys.version_info.minor, -1))
    python = next(filter(None, newer), None)
    return python and subprocess.run([python, "-ISc", COMPILE], input=source.bytes, capture_output=True).returncode == 0
