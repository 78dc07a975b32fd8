"""Times this checkout beside another commit of glass: python benchmarks/compare.py COMMIT [CASE ...]"""

import subprocess
import sys
from functools import partial
from statistics import median

from timing import HERE, REPEATS, SCRATCH, WORK, Glass, in_turn, vault

from glass.decoding import decode


def checked_out(commit):
    folder = WORK / "other"
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=HERE.parent)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return Glass(folder / "src")


def row(case, theirs, ours):
    print(f"| {case} | {theirs:.3f} s | {ours:.3f} s | {theirs / ours:.2f}× |", flush=True)


def cold(case, notes, both):
    costs = in_turn(*(partial(glass.cold, vault(*notes)) for glass in both))
    row(case, *(cost.seconds for cost in costs))


def sample(both):
    """The other commit's own sample notes, where nearly every chart is of another sort."""
    notes = WORK / "other/notes"
    # It is in Windows-1252, for which 0.2 has a warning that would fail a strict build.
    statement = notes / "Jobs/data/statement.csv"
    statement.write_text(decode(statement.read_bytes()), "utf-8")
    costs = in_turn(*(partial(glass.cold, notes) for glass in both), repeats=2 * REPEATS + 1)
    row("Its sample notes, cold", *(cost.seconds for cost in costs))


def unchanged(case, notes, both):
    costs = in_turn(*(glass.warm(vault(*notes)) for glass in both), repeats=2 * REPEATS + 1)
    row(f"{case}, nothing changed", *(cost.seconds for cost in costs))
    row(f"{case}, nothing changed: processor time", *(cost.processor_seconds for cost in costs))


def watch(both):
    theirs, ours = (glass.saves(200) for glass in both)
    for what in ours:
        row(f"Watch, 200 notes: a saved {what}", median(theirs[what]), median(ours[what]))


CASES = {
    "cold": partial(cold, "Cold build, 200 notes", ("write_reports", 200, 500)),
    "one": partial(cold, "One note, cold", ("write_reports", 1, 500)),
    "long": partial(cold, "One note of 80 charts", ("write_long_report", 40, 500)),
    "sample": sample,
    "million": partial(cold, "Two charts, a million rows", ("write_reports", 1, 1_000_000)),
    **{
        ending: partial(cold, f"Sums of a million rows of .{ending}", ("write_sales", ending, 1_000_000))
        for ending in ("jsonl", "json", "xlsx")
    },
    "notes": partial(cold, "5,000 linked notes, no charts", ("write_linked_notes", 5000)),
    "unchanged": partial(unchanged, "200 notes", ("write_reports", 200, 500)),
    "unchanged-large": partial(unchanged, "10,000 linked notes", ("write_linked_notes", 10_000)),
    "watch": watch,
}

if __name__ == "__main__":
    commit, *names = sys.argv[1:]
    print(f"| Case | {commit} | This checkout | Ratio |\n|---|--:|--:|--:|")
    with SCRATCH:
        both = checked_out(commit), Glass(HERE.parent / "src")
        for name in names or CASES:
            CASES[name](both)
