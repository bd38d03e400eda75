"""Prints, as editable requirements, the packages that were installed as copies of a folder of the tree.

Such a copy would go on serving the base's code to every later run.
"""

import json
from importlib.metadata import distributions

for distribution in distributions():
    origin = json.loads(distribution.read_text("direct_url.json") or "{}")
    if "dir_info" in origin and not origin["dir_info"].get("editable"):
        print("--editable", origin["url"])
