"""mutmut on some lines alone, for which it has no option: `run LINES_AS_JSON`, and then `report`."""
import json
import sys
from pathlib import Path

import mutmut.__main__ as mutmut
from mutmut.mutation.data import SourceFileMutationData
from mutmut.mutation.diff_apply import get_diff_for_mutant


def mutants():
    for meta in Path("mutants").rglob("*.py.meta"):
        path = meta.relative_to("mutants").with_suffix("")
        data = SourceFileMutationData(path=path)
        data.load()
        for name, code in data.exit_code_by_key.items():
            if code is None:
                sys.exit(f"mutmut did not try {name}")
            span = data.source_span_by_key[name]
            diff = get_diff_for_mutant(name, path=path).splitlines()[2:]
            yield {
                "path": str(path),
                "line": span.start_line,
                "lastLine": span.end_line,
                "survived": code in (0, 5, 33),
                "diff": "\n".join(line for line in diff if line[:1] in "+-"),
            }


if sys.argv[1] == "run":
    lines = json.loads(sys.argv[2])
    mutmut.get_covered_lines_for_file = lambda path, _: set(lines.get(path, []))
    mutmut.cli(["run", "--max-children", "2"])
else:
    print(json.dumps(list(mutants())))
