"""Times glass beside two plain scripts, as whole processes: python benchmarks/run.py [CASE ...]"""

import shutil
import subprocess
import sys
from functools import cache, partial
from statistics import median

from timing import HERE, REPEATS, SCRATCH, WORK, Glass, in_turn, peak_megabytes, run, vault

GLASS = Glass(HERE.parent / "src")


@cache
def plot_script():
    """The Observable Plot script with its packages, in the scratch folder. None without Node.js."""
    if not (npm := shutil.which("npm")):
        print("npm is not installed, so the Observable Plot script is left out", file=sys.stderr)
        return None
    folder = shutil.copytree(HERE / "plot", WORK / "plot")
    subprocess.run(
        [npm, "install", "--ignore-scripts", "--no-audit", "--loglevel=error"],
        cwd=folder,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return folder / "build.js"


def row(case, seconds, baseline=None, remarks=""):
    theirs, ratio = (f"{baseline:.2f} s", f"{baseline / seconds:.1f}×") if baseline else ("", "")
    print(f"| {case} | {theirs} | {seconds:.3f} s | {ratio} | {remarks} |", flush=True)


def memory(notes, baseline):
    shutil.rmtree(GLASS.site)
    ours = peak_megabytes(GLASS.command(notes, "--no-cache"))
    return f"{ours:.0f} MB against {peak_megabytes(baseline):.0f} MB"


def plain_script(notes):
    return [sys.executable, HERE / "baseline.py", notes, WORK / "baseline"]


@cache
def full_build():
    """The plain script's seconds for 200 notes, which it takes for a rebuild too."""
    return in_turn(partial(run, plain_script(vault("write_reports", 200, 500))))[0].seconds


def beside_scripts(case, count, rows):
    notes = vault("write_reports", count, rows)
    measures = [partial(run, plain_script(notes)), partial(GLASS.cold, notes)]
    # The Plot script keeps an object for each row, so it is spared the largest file.
    if rows <= 1_000_000 and (script := plot_script()):
        measures.append(partial(run, ["node", script, notes, WORK / "plot-site"]))
    theirs, ours, *plot = (cost.seconds for cost in in_turn(*measures))
    remarks = [
        memory(notes, plain_script(notes)),
        *(f"Plot {each:.2f} s ({each / ours:.2f}×)" for each in plot),
    ]
    row(case, ours, theirs, "; ".join(remarks))


def beside_library(ending):
    """The baseline is the library alone: it reads the file and adds up, and writes no page."""
    notes = vault("write_sales", ending, 1_000_000)
    bare = [sys.executable, HERE / "bare.py", notes / f"sales.{ending}"]
    theirs, ours = in_turn(partial(run, bare), partial(GLASS.cold, notes))
    row(f"Sums of a million rows of .{ending}", ours.seconds, theirs.seconds, memory(notes, bare))


def other_interfaces():
    """The cold build through the API and MkDocs. They start with an empty cache, and fill it."""
    notes, site, settings = vault("write_reports", 200, 500), WORK / "site", WORK / "mkdocs.yml"
    without_glass, common = WORK / "alone.yml", f"site_name: A, docs_dir: '{notes}', theme: readthedocs"
    settings.write_text(f"{{{common}, plugins: [glass]}}", "utf-8")
    without_glass.write_text(f"{{{common}, plugins: []}}", "utf-8")

    def cold(*arguments):
        for folder in (site, WORK / "cache"):
            shutil.rmtree(folder, ignore_errors=True)
        return run([sys.executable, *arguments], GLASS.environment)

    theirs, api, mkdocs, alone = in_turn(
        partial(run, plain_script(notes)),
        partial(cold, "-c", "import glass, sys; glass.render_folder(*sys.argv[1:])", notes, site),
        partial(cold, "-m", "mkdocs", "build", "-q", "-f", settings),
        partial(cold, "-m", "mkdocs", "build", "-q", "-f", without_glass),
    )
    row("Cold build through the API", api.seconds, theirs.seconds)
    row(
        "Cold build through MkDocs",
        mkdocs.seconds,
        theirs.seconds,
        f"MkDocs without glass {alone.seconds:.2f} s",
    )


def restored_cache():
    """As in CI: a new copy of the notes and no output, but the cache folder of an earlier build."""
    notes, copy, options = vault("write_reports", 200, 500), WORK / "checkout", ("--cache-dir", WORK / "kept")

    def fresh_checkout():
        for folder in (copy, GLASS.site):
            shutil.rmtree(folder, ignore_errors=True)
        return GLASS.render(shutil.copytree(notes, copy, copy_function=shutil.copyfile), *options)

    fresh_checkout()
    row("Fresh checkout, restored cache", in_turn(fresh_checkout)[0].seconds, full_build())


def unchanged():
    [cost] = in_turn(GLASS.warm(vault("write_reports", 200, 500)), repeats=2 * REPEATS + 1)
    row("Rebuild, nothing changed", cost.seconds, full_build())


def watch(count):
    for what, waits in GLASS.saves(count).items():
        row(
            f"Watch, {count:,} notes: a saved {what}",
            median(waits),
            full_build(),
            f"slowest {max(waits):.3f} s",
        )


def watch_daily(count):
    notes, task = vault("write_daily_notes", count), "\n- [x] Buy tea [paid:: $4]\n"
    with GLASS.watching(notes):
        paths = sorted(notes.glob("Daily/*.md"))[:: count // 10]
        waits = [GLASS.save_and_wait(path, task, "charts.html") for path in paths]
    case = f"Watch, {count:,} daily notes: a save redraws two charts"
    row(case, median(waits), remarks=f"slowest {max(waits):.3f} s")


def growth():
    measured = []
    for count in (500, 5000):
        [cost] = in_turn(partial(GLASS.cold, vault("write_linked_notes", count)))
        size = sum(path.stat().st_size for path in GLASS.site.rglob("*") if path.is_file())
        measured.append((cost.seconds, size))
    (few_seconds, few_bytes), (seconds, size) = measured
    ratios = f"{seconds / few_seconds:.1f}× the time and {size / few_bytes:.1f}× the output of 500"
    row("5,000 linked notes, no charts", seconds, remarks=ratios)


CASES = {
    "cold": partial(beside_scripts, "Cold build, 200 notes", 200, 500),
    "interfaces": other_interfaces,
    "one": partial(beside_scripts, "One note, cold", 1, 500),
    "million": partial(beside_scripts, "Two charts, a million rows", 1, 1_000_000),
    "ten-million": partial(beside_scripts, "Two charts, ten million rows", 1, 10_000_000),
    **{ending: partial(beside_library, ending) for ending in ("jsonl", "json", "xlsx")},
    "restored": restored_cache,
    "unchanged": unchanged,
    "watch": partial(watch, 200),
    "watch-large": partial(watch, 2000),
    "watch-daily": partial(watch_daily, 3000),
    "growth": growth,
}

if __name__ == "__main__":
    print("| Case | Baseline | glass | Ratio | Peak memory, or remarks |\n|---|--:|--:|--:|---|")
    with SCRATCH:
        for name in sys.argv[1:] or CASES:
            CASES[name]()
