"""Runs ty with Assay's settings in place of the project's, and reads what it says."""

import json
import os
import re
import subprocess
import sys
from collections import namedtuple

Said = namedtuple("Said", "code message path line column details")

HEADING = re.compile(r"(?:error|warning)\[([\w-]+)\]: (.*)\n *--> (.*):(\d+):(\d+)\n")


def run(project, paths, rules):
    settings = os.path.join(os.environ["TMPDIR"], "ty.toml")
    lines = [
        "[environment]",
        f"python = {json.dumps(sys.prefix)}",
        f'python-version = "3.{sys.version_info.minor}"',
        'python-platform = "all"',
        f"root = {json.dumps([os.path.abspath(root) for root in project.roots], ensure_ascii=False)}",
        "[src]",
        "respect-ignore-files = false",
        "[rules]",
        'all = "ignore"',
        *(f'{rule} = "error"' for rule in rules),
    ]
    with open(settings, "w", encoding="utf-8") as file:
        file.write("\n".join(lines))
    options = ["--config-file", settings, "--project", ".", "--output-format=full", "--color=never", "--no-progress"]
    ty = os.path.join(os.environ["ASSAY_CHECKER"], "bin", "ty")
    ended = subprocess.run(
        [ty, "check", *options, "--", *paths], stdout=subprocess.PIPE, encoding="utf-8", errors="replace"
    )
    if ended.returncode not in (0, 1):
        sys.exit(f"ty ended with exit code {ended.returncode}:\n{ended.stdout[-1500:]}")
    for text in re.split(r"^(?=(?:error|warning)\[)", ended.stdout, flags=re.MULTILINE):
        heading = HEADING.match(text)
        if heading and heading[1] in rules:
            code, message, path, line, column = heading.groups()
            yield Said(code, message, os.path.relpath(path), int(line), int(column), text[heading.end() :])
