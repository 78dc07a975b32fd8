"""Times each source, step, kind of chart and export: python benchmarks/features.py [WORD ...]

With words, only the features whose names hold one are run, such as `step:` or `sankey`.

Each feature is run through the command, the API and the markdown-it-py hook in turn, each in a new process
with an empty cache. That process starts up on a tiny bar chart, and then builds a note with a small input and
one with a large input. Each feature's row goes to standard error as it is measured. Standard output gets the
short table for the manual: each group's median, and its slowest features.
"""

import json
import os
import resource
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

HEADER = (
    "| Feature | Large input, rows | Small | Large | Through the API | Through a hook | Memory |\n"
    "|---|--:|--:|--:|--:|--:|--:|"
)
SLOWEST_SHOWN = 4
FIRST_CHART = "```dg\n{type: bar, x: key, y: value, data: {source: {a: 1}}}\n```\n"


def through_command(note, export=None):
    from glass.cli import commands
    from glass.tuning import tune_process

    tune_process()
    output = Path(os.environ["GLASS_CACHE_DIR"], f"{note.parent.name}.{export or 'site'}")
    arguments = ["export" if export else "render", str(note), "-o", str(output), "--quiet"]
    assert not commands(arguments, standalone_mode=False)


def through_api(note):
    from glass import render_note

    rendered = render_note(note)
    assert rendered.ok, rendered.diagnostics


def through_hook(note):
    from markdown_it import MarkdownIt

    from glass import glass_plugin

    html = MarkdownIt().use(glass_plugin, path=note).render(note.read_text("utf-8"))
    assert "data-card=" not in html


INTERFACES = {"command": through_command, "api": through_api, "hook": through_hook}


class Costs(NamedTuple):
    """Seconds for the first chart with its imports, and for each input; and the growth of peak memory."""

    start_up: float
    small: float
    large: float
    megabytes: float


def measure(interface, export, first, small, large):
    """Runs in the new process."""

    def seconds(build, note):
        started = time.perf_counter()
        build(Path(note))
        return time.perf_counter() - started

    start_up = seconds(INTERFACES[interface], first)
    build = partial(through_command, export=export) if export else INTERFACES[interface]
    before = peak_megabytes()
    times = seconds(build, small), seconds(build, large)
    print(json.dumps([start_up, *times, peak_megabytes() - before]))


def peak_megabytes():
    """On Linux, `ru_maxrss` would start from the peak of the parent, which holds the made-up rows."""
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text("utf-8").partition("VmHWM:")[2].split()[0]) / 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def in_new_process(interface, export, notes):
    command = [sys.executable, __file__, "--measure", interface, export, *notes]
    with TemporaryDirectory() as cache:
        environment = os.environ | {"GLASS_CACHE_DIR": cache}
        done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return Costs(*json.loads(done.stdout))


def table_row(name, rows, results, timed="large"):
    """Medians over the `results`. The API and the hook are given as multiples of the command's time."""
    own = Costs(*map(median, zip(*(each["command"] for each in results), strict=True)))
    ratios = []
    for other in ("api", "hook"):
        pairs = [(each[other], each["command"]) for each in results if other in each]
        multiples = [getattr(theirs, timed) / getattr(command, timed) for theirs, command in pairs]
        ratios.append(f"{median(multiples):.2f}×" if multiples else "")
    if timed == "start_up":
        return f"| {name} | | {own.start_up:.2f} s | | {' | '.join(ratios)} | |"
    times = f"{own.small:.2f} s | {own.large:.2f} s"
    return f"| {name} | {rows} | {times} | {' | '.join(ratios)} | {own.megabytes:,.0f} MB |"


def serve(folder):
    """Serve the folder on loopback, for `url`, and give the port."""
    from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
    from threading import Thread

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
    Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port


def main(words, scratch):
    from feature_cases import GROUPS, SMALL, write_note

    port, first = serve(scratch), scratch / "first/note.md"
    first.parent.mkdir()
    first.write_text(FIRST_CHART, "utf-8")
    summary, everything = [], []
    print(HEADER, file=sys.stderr)
    for group, cases in GROUPS.items():
        results, lines = {}, {}
        for name, (block, rows) in cases.items():
            label = f"{group}: {name}"
            if words and not any(word in label for word in words):
                continue
            notes = [first, *(write_note(scratch / str(size), block, size, port) for size in (SMALL, rows))]
            # Only the command exports.
            export, interfaces = (name, ["command"]) if group == "export" else ("", INTERFACES)
            results[name] = {each: in_new_process(each, export, notes) for each in interfaces}
            lines[name] = table_row(label, f"{rows:,}", [results[name]])
            print(lines[name], file=sys.stderr)
        slowest = sorted(results, key=lambda name: -results[name]["command"].large)[:SLOWEST_SHOWN]
        if len(results) > SLOWEST_SHOWN:
            summary.append(table_row(f"**The median of {len(results)} {group}s**", "", [*results.values()]))
        summary += [lines[name] for name in slowest]
        everything += results.values()
    if not everything:
        sys.exit(f"no feature's name holds any of {words}")
    print(HEADER, table_row("**Start-up and a first chart**", "", everything, "start_up"), *summary, sep="\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--measure", *arguments]:
            measure(*arguments)
        case words:
            with TemporaryDirectory() as folder:
                main(words, Path(folder))
