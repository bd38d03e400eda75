"""The results of one run. They are written only at its proper end, so a run that is cut short has no report."""

import json
import os

# A test has many outcomes (set-up, subtests, tear-down), and the gravest stands.
GRAVITY = ["passed", "skipped", "failed", "broken"]


class Report:
    def __init__(self, path):
        self.path = path
        self.process = os.getpid()
        self.results = {}

    def add(self, file, names, status, message=""):
        key = (str(file), *names)
        known = self.results.get(key)
        if not known or GRAVITY.index(status) > GRAVITY.index(known["status"]):
            self.results[key] = {"file": str(file), "names": names, "status": status, "message": message}

    def write(self):
        # A test may have forked.
        if os.getpid() == self.process:
            with open(self.path, "w", encoding="utf-8") as out:
                json.dump(list(self.results.values()), out)
