"""Times glass beside two plain scripts, as whole processes: python benchmarks/run.py [CASE ...]"""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

REPEATS = int(os.environ.get("REPEATS", "3"))
HERE = Path(__file__).parent
GLASS = [sys.executable, "-m", "glass"]
SCRATCH = tempfile.TemporaryDirectory()
WORK = Path(SCRATCH.name)
SITE = WORK / "site"
ENVIRONMENT = os.environ | {"XDG_CACHE_HOME": str(WORK / "cache")}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest single process. glass's drawing engine is another, and is not added."""


def run(*command):
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), env=ENVIRONMENT)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


@cache
def vault(writer, *sizes):
    """Written by another process, since a child's peak memory starts from its parent's."""
    folder = WORK / "-".join(map(str, (writer, *sizes)))
    call = f"import pathlib, vaults; vaults.{writer}(pathlib.Path({str(folder)!r}), *{sizes})"
    subprocess.run([sys.executable, "-c", call], cwd=HERE, check=True)
    return folder


def render(notes, *options):
    return run(*GLASS, "render", notes, "-o", SITE, "--quiet", "--strict", *options)


def cold(notes):
    shutil.rmtree(SITE, ignore_errors=True)
    return render(notes, "--no-cache")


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


@cache
def side_by_side(count, rows):
    """The costs of the baseline, glass and Observable Plot, which run in turn."""
    notes = vault("write_reports", count, rows)
    # The script keeps an object for each row, so it is spared the largest file.
    script = plot_script() if rows <= 1_000_000 else None
    theirs, ours, plot = [], [], []
    for _ in range(REPEATS):
        theirs.append(run(sys.executable, HERE / "baseline.py", notes, WORK / "baseline"))
        ours.append(cold(notes))
        if script:
            plot.append(run("node", script, notes, WORK / "plot-site"))
    return median(theirs), median(ours), median(plot) if script else None


def row(case, seconds, baseline, note=""):
    print(f"| {case} | {baseline:.2f} s | {seconds:.3f} s | {baseline / seconds:.1f}× | {note} |", flush=True)


def compare(case, count, rows):
    theirs, ours, plot = side_by_side(count, rows)
    remarks = f"{ours.megabytes:.0f} MB against {theirs.megabytes:.0f} MB"
    if plot:
        remarks += (
            f"; Plot {plot.seconds:.2f} s ({plot.seconds / ours.seconds:.2f}×), {plot.megabytes:.0f} MB"
        )
    row(case, ours.seconds, theirs.seconds, remarks)


def beside_library(ending):
    """The baseline is the library alone: it reads the file and adds up, and writes no page."""
    notes = vault("write_sales", ending, 1_000_000)
    bare = [sys.executable, HERE / "bare.py", notes / f"sales.{ending}"]
    theirs, ours = map(median, zip(*((run(*bare), cold(notes)) for _ in range(REPEATS)), strict=True))
    remarks = f"{ours.megabytes:.0f} MB against {theirs.megabytes:.0f} MB"
    row(f"Sums of a million rows of .{ending}", ours.seconds, theirs.seconds, remarks)


def through(interface, *arguments):
    """The cold build by another way in."""
    notes = vault("write_reports", 200, 500)
    settings = f"{{site_name: A, docs_dir: '{notes}', plugins: [glass], theme: readthedocs}}"
    (WORK / "mkdocs.yml").write_text(settings, "utf-8")

    def once():
        for folder in (SITE, WORK / "cache"):
            shutil.rmtree(folder, ignore_errors=True)
        return run(sys.executable, *arguments, *([notes, SITE] if arguments[0] == "-c" else []))

    row(
        f"Cold build through {interface}",
        median(once() for _ in range(REPEATS)).seconds,
        side_by_side(200, 500)[0].seconds,
    )


def unchanged():
    notes = vault("write_reports", 200, 500)
    render(notes)
    seconds = median(render(notes) for _ in range(2 * REPEATS + 1)).seconds
    row("Rebuild, nothing changed", seconds, side_by_side(200, 500)[0].seconds)


def unchanged_large():
    notes = vault("write_linked_notes", 10_000)
    time.sleep(2)  # A file that was saved more recently is read in every build.
    render(notes)
    seconds = median(render(notes) for _ in range(2 * REPEATS + 1)).seconds
    print(f"| 10,000 linked notes, nothing changed | | {seconds:.3f} s | | |", flush=True)


@contextmanager
def watching(notes):
    command = [*GLASS, "watch", notes, "-o", SITE, "--port", "0"]
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "watching" in line)
        try:
            yield process
        finally:
            process.terminate()


def watch(count):
    notes = vault("write_reports", count, 500)
    with watching(notes):
        edits = {
            "note": ("report-{}.md", "\nMore.\n"),
            "CSV": ("sales-{}.csv", "2026-06-01,C-1,East,Paint,99,3,0\n"),
        }
        for what, (name, addition) in edits.items():
            waits = []
            for number in range(0, count, count // 10):
                time.sleep(1)
                waits.append(
                    save_and_wait(notes / name.format(number), addition, SITE / f"report-{number}.html")
                )
            case = f"Watch, {count:,} notes: a saved {what}"
            row(
                case,
                statistics.median(waits),
                side_by_side(200, 500)[0].seconds,
                f"slowest {max(waits):.3f} s",
            )


def watch_daily(count):
    notes, waits = vault("write_daily_notes", count), []
    with watching(notes) as process:
        time.sleep(3)
        before = processor_seconds(process)
        for path in sorted(notes.glob("Daily/*.md"))[:: count // 10]:
            waits.append(save_and_wait(path, "\n- [x] Buy tea [paid:: $4]\n", SITE / "charts.html"))
            time.sleep(1)
        spent = (processor_seconds(process) - before) / len(waits)
    remarks = f"slowest {max(waits):.3f} s; {spent:.2f} s of processor time"
    case = f"Watch, {count:,} daily notes: a save redraws two charts"
    print(f"| {case} | | {statistics.median(waits):.3f} s | | {remarks} |", flush=True)


def processor_seconds(process):
    """So far, on all its threads. It needs Linux."""
    user, system = Path(f"/proc/{process.pid}/stat").read_text("ascii").rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def save_and_wait(path, addition, page):
    before, started = page.stat().st_mtime_ns, time.perf_counter()
    with path.open("a", encoding="utf-8") as file:
        file.write(addition)
    while page.stat().st_mtime_ns == before:
        if time.perf_counter() > started + 30:
            sys.exit(f"{page.name} was not rebuilt")
        time.sleep(0.002)
    return time.perf_counter() - started


def growth():
    measured = []
    for count in (500, 5000):
        seconds = median(cold(vault("write_linked_notes", count)) for _ in range(REPEATS)).seconds
        measured.append((seconds, sum(path.stat().st_size for path in SITE.rglob("*") if path.is_file())))
    (few_seconds, few_bytes), (seconds, size) = measured
    ratios = f"{seconds / few_seconds:.1f}× the time and {size / few_bytes:.1f}× the output of 500"
    print(f"| 5,000 linked notes, no charts | | {seconds:.3f} s | | {ratios} |", flush=True)


CASES = {
    "cold": lambda: compare("Cold build, 200 notes", 200, 500),
    "million": lambda: compare("Two charts, a million rows", 1, 1_000_000),
    "ten-million": lambda: compare("Two charts, ten million rows", 1, 10_000_000),
    **{ending: partial(beside_library, ending) for ending in ("jsonl", "json", "xlsx")},
    "one": lambda: compare("One note, cold", 1, 500),
    "api": lambda: through("the API", "-c", "import glass, sys; glass.render_folder(*sys.argv[1:])"),
    "mkdocs": lambda: through("MkDocs", "-m", "mkdocs", "build", "-q", "-f", WORK / "mkdocs.yml"),
    "unchanged": unchanged,
    "unchanged-large": unchanged_large,
    "watch": lambda: watch(200),
    "watch-large": lambda: watch(2000),
    "watch-daily": lambda: watch_daily(3000),
    "growth": growth,
}

if __name__ == "__main__":
    # As pip does on installing. A checkout may have no bytecode yet.
    compileall.compile_dir(HERE.parent / "src", quiet=1)
    print("| Case | Baseline | glass | Ratio | |\n|---|--:|--:|--:|---|")
    with SCRATCH:
        for name in sys.argv[1:] or CASES:
            CASES[name]()
