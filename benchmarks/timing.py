"""Running glass and other programs as whole processes, in a scratch folder, and measuring them."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import vaults

REPEATS = int(os.environ.get("REPEATS", "3"))
HERE = Path(__file__).parent
SCRATCH = tempfile.TemporaryDirectory()
WORK = Path(SCRATCH.name)
ENVIRONMENT = os.environ | {"XDG_CACHE_HOME": str(WORK / "cache")}


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float


def run(command, environment=ENVIRONMENT):
    before, started = os.times(), time.perf_counter()
    subprocess.run(command, env=environment, check=True)
    seconds, after = time.perf_counter() - started, os.times()
    return Cost(seconds, sum(after[2:4]) - sum(before[2:4]))


def in_turn(*measures, repeats=REPEATS):
    """Each one's median cost. They take turns, so that a drift in the machine's speed affects all alike."""
    rounds = [[measure() for measure in measures] for _ in range(repeats)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def peak_megabytes(command):
    """Of a process and its children together, sampled in a run that is not timed. It needs Linux."""
    peak = 0
    with subprocess.Popen(command, env=ENVIRONMENT) as process:
        while process.poll() is None:
            peak = max(peak, _kilobytes(process.pid))
            time.sleep(0.005)
    return peak / 1e3


def _kilobytes(process_id):
    """The proportional set size, in which a library that two processes share counts once."""
    folder, total = Path(f"/proc/{process_id}"), 0
    with suppress(OSError, IndexError):  # It may end at any moment.
        total += int((folder / "smaps_rollup").read_text("ascii").split("Pss:")[1].split()[0])
        for children in folder.glob("task/*/children"):
            total += sum(map(_kilobytes, children.read_text("ascii").split()))
    return total


@cache
def vault(writer, *sizes):
    return getattr(vaults, writer)(WORK / "-".join(map(str, (writer, *sizes))), *sizes)


class Glass:
    """The command, run from one copy of the source."""

    def __init__(self, source):
        # As pip does on installing. A checkout may have no bytecode yet.
        subprocess.run([sys.executable, "-m", "compileall", "-q", source], check=True)
        self.environment = ENVIRONMENT | {"PYTHONPATH": str(source)}
        self.site = Path(tempfile.mkdtemp(dir=WORK), "site")

    def command(self, notes, *options):
        return [
            sys.executable,
            "-m",
            "glass",
            "render",
            notes,
            "-o",
            self.site,
            "--quiet",
            "--strict",
            *options,
        ]

    def render(self, notes, *options):
        return run(self.command(notes, *options), self.environment)

    def cold(self, notes):
        shutil.rmtree(self.site, ignore_errors=True)
        return self.render(notes, "--no-cache")

    def warm(self, notes):
        """Builds once, and gives the way to build again."""
        shutil.rmtree(self.site, ignore_errors=True)
        time.sleep(2)  # A file that was saved more recently is read in every build.
        self.render(notes)
        return lambda: self.render(notes)

    @contextmanager
    def watching(self, notes):
        shutil.rmtree(self.site, ignore_errors=True)
        command = [sys.executable, "-m", "glass", "watch", notes, "-o", self.site, "--port", "0"]
        with subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE, text=True) as process:
            next(line for line in process.stderr if "watching" in line)
            try:
                yield
            finally:
                process.terminate()

    def save_and_wait(self, path, addition, page_name):
        """The seconds from a save until watch mode has written the page."""
        time.sleep(1)
        page = self.site / page_name
        before, started = page.stat().st_mtime_ns, time.perf_counter()
        with path.open("a", encoding="utf-8") as file:
            file.write(addition)
        while page.stat().st_mtime_ns == before:
            if time.perf_counter() > started + 30:
                sys.exit(f"{page_name} was not rebuilt")
            time.sleep(0.002)
        return time.perf_counter() - started

    def saves(self, count):
        """The waits for ten saved notes and ten saved CSVs, among `count` reports."""
        notes, numbers = vault("write_reports", count, 500), range(0, count, count // 10)
        # Other cases use the vault too, and must find it as it was.
        notes = shutil.copytree(notes, tempfile.mkdtemp(dir=WORK), dirs_exist_ok=True)
        edits = {
            "note": ("report-{}.md", "\nMore.\n"),
            "CSV": ("sales-{}.csv", "2026-06-01,C-1,East,Paint,99,3,0\n"),
        }
        with self.watching(notes):
            return {
                what: [
                    self.save_and_wait(Path(notes, name.format(n)), added, f"report-{n}.html")
                    for n in numbers
                ]
                for what, (name, added) in edits.items()
            }
