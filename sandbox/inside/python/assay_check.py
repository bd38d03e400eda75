"""Assay's own checks of a Python project: `assay_check.py syntax|names REPORT`. Its input and report are JSON."""

import json
import os
import sys
from importlib import import_module

from assay_floor.project import Project

check, report, settings = sys.argv[1], sys.argv[2], json.load(sys.stdin)
diagnostics = list(import_module(f"assay_floor.{check}").check(Project(), settings))
with open(report, "w", encoding="utf-8") as file:
    json.dump(diagnostics, file)
# A library that was imported to be looked at may have started threads.
os._exit(0)
