"""Finds the lines behind a cache, for assay_server.py. Such a line runs for one test, and serves any other.

However the cache is written, a test that runs twice in one process reaches the line only the first time.
"""

AGAIN = "again: "
# Beyond one test for each line, others are repeated for this long.
SPARE_SECONDS = 0.1


def rows_in(hits):
    return [tuple(row.split("\t", 1)) for row in hits.splitlines() if "\t" in row]


def worth_repeating(hits, times, own, seconds):
    """The first test to reach each line, and the patch's `own`. Then others, which may share what the first kept to itself."""
    rows = [(id, test) for id, test in rows_in(hits) if " > " in test and test in times]
    firsts = dict(reversed(rows)).values()
    needed = [*firsts, *(test for test in own if test in times)] if rows else []
    chosen, spent = {}, 0
    for tests, limit in [(needed, seconds), ([test for _, test in reversed(rows)], min(seconds, SPARE_SECONDS))]:
        for test in tests:
            if test not in chosen and spent + times[test] <= limit:
                chosen[test] = True
                spent += times[test]
    return list(chosen)


def shared_hits(hits, times):
    """Rows that give every test the lines that one did not reach again. `times` tells which ran again."""
    rows = set(rows_in(hits))
    once = {id for id, test in rows if AGAIN + test in times and (id, AGAIN + test) not in rows}
    return "".join(f"{id}\t\n" for id in sorted(once))
