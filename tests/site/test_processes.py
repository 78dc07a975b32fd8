import multiprocessing
import os
import sys
import threading
from concurrent.futures import wait
from itertools import count

import pytest
from sites import bar, block, contents, labels

from glass import pipeline, render_block, render_folder
from glass.processes import Process, ProcessEnded
from glass.site import pages
from glass.vault import workers

pytestmark = pytest.mark.slow

NOTES = {
    f"note-{n}.md": f"# Note {n}\n[[note-{(n + 1) % 6}]] #tag\n![[Shared]]\n" + bar(more="title: ${NAME}")
    for n in range(6)
} | {
    "Shared.md": bar("{from: 'Base#rows'}") + bar("{file: missing.csv}"),
    "Base.md": block("id: rows\ndata: {source: [{k: a, v: 1}]}"),
    "Secret.md": "---\npublish: false\n---\nHidden",
    "data.csv": "k,v\na,1\nb,2\n",
}


@pytest.fixture
def eager_workers(monkeypatch):
    """Workers start for any list, and are waited for. Gives the notes whose pages this process made."""
    supply, note_page, made_here = workers._Queue._supply, pages.note_page, []

    def supply_and_wait(queue, process):
        supply(queue, process)
        wait(batch.answer for batch in queue._batches[process])
        queue._collect(process)

    def noting(vault, note, *rest):
        made_here.append(note)
        return note_page(vault, note, *rest)

    monkeypatch.setattr(workers, "QUESTIONS_PER_WORKER", 1)
    monkeypatch.setattr(workers, "QUESTIONS_FOR_LAST_CORE", 1)
    monkeypatch.setattr(workers._Queue, "_supply", supply_and_wait)
    monkeypatch.setattr(pages, "note_page", noting)
    return made_here


def test_workers_give_the_same_site_and_fill_the_cache(write, tmp_path, eager_workers):
    vault, options = write(NOTES), {"variables": {"NAME": "Given"}}
    shared = render_folder(vault, "shared", jobs=2, **options)
    assert eager_workers == []
    alone = render_folder(vault, "alone", jobs=1, cache=False, **options)
    assert contents(tmp_path / "shared") == contents(tmp_path / "alone")
    assert (shared.diagnostics, shared.redrawn) == (alone.diagnostics, alone.redrawn)
    assert render_folder(vault, "shared", jobs=2, **options).redrawn == 0


def test_a_file_that_a_worker_saw_otherwise_is_read_again(write, tmp_path, eager_workers, monkeypatch):
    vault, collect = write({"note.md": bar(), "data.csv": "k,v\nolder,1\n"}), workers._Queue._collect

    def save_then_collect(queue, process):
        if queue._question.__name__ == "summary_of" and queue._batches[process]:
            write({"data.csv": "k,v\nnewer,1\n"})
        collect(queue, process)

    monkeypatch.setattr(workers._Queue, "_collect", save_then_collect)
    render_folder(vault, "site", jobs=2)
    assert "newer" in labels((tmp_path / "site/note.html").read_text("utf-8"))


def test_only_the_main_process_makes_requests(write, eager_workers, server):
    server.answers["/d"] = 200, {}, b"k,v\na,1\n"
    chart = bar(f"{{url: 'http://{server.address}/d'}}")
    vault = write(
        {"a.md": chart, "b.md": chart, "c.md": "Words", "glass.toml": 'allow_hosts = ["127.0.0.1"]'}
    )
    assert render_folder(vault, "site", jobs=2).ok
    assert (sorted(eager_workers), len(server.requests)) == (["a.md", "b.md"], 1)


def test_workers_draw_with_the_main_process_engine(build, eager_workers, monkeypatch):
    call, called = Process.call, []
    monkeypatch.setattr(
        Process, "call", lambda process, *given, **more: called.append(given) or call(process, *given, **more)
    )
    site = build({"note.md": bar(more="title: Shared"), "data.csv": "k,v\na,1\n"}, jobs=2)
    assert "Shared" in labels(str(site.article)) and eager_workers == []
    assert sum(name.endswith(":to_svgs") and "Shared" in str(rest) for name, *rest in called) == 1


def test_a_dead_worker_costs_nothing(write, eager_workers, monkeypatch):
    call = Process.call

    def dying(process, function, *arguments, **options):
        if function.endswith(":answer"):
            process._child.kill()
        return call(process, function, *arguments, **options)

    monkeypatch.setattr(Process, "call", dying)
    report = render_folder(write({"a.md": "A", "b.md": "B"}), "site", jobs=2)
    assert (report.ok, sorted(eager_workers)) == (True, ["a.md", "b.md"])


def test_a_process_tells_the_call_that_ended_it_from_those_that_waited():
    process = Process("os")
    answers = [
        process.call("os:getppid"),
        process.call("os:stat", ""),
        process.call("os:_exit", 1),
        process.call("os:getpid"),
    ]
    assert answers[0].result() == os.getpid()
    assert isinstance(answers[1].exception(), FileNotFoundError)
    assert [type(each.exception()) for each in answers[2:]] == [ProcessEnded] * 2
    assert [each.exception().had_begun for each in answers[2:]] == [True, False]


@pytest.fixture
def fragile_engine(monkeypatch):
    """It ends when it comes to a chart with the title Doomed."""
    call = Process.call

    def crashing(process, function, *arguments, **options):
        is_doomed = function.endswith(":to_svgs") and "Doomed" in str(arguments)
        return call(process, "os:_exit", 1) if is_doomed else call(process, function, *arguments, **options)

    monkeypatch.setattr(Process, "call", crashing)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crash_in_the_engine_costs_one_chart(build, fragile_engine, eager_workers, jobs):
    titles = ("Before", "Doomed", "After")
    site = build(
        {"note.md": "".join(bar(more=f"title: {each}") for each in titles), "data.csv": "k,v\na,1\n"},
        jobs=jobs,
    )
    assert [text for text in labels(str(site.article)) if text in titles] == ["Before", "After"]
    assert len(site.said) == 1 and "the drawing engine crashed on this chart" in site.said[0]


def test_crashes_in_a_batch_cost_only_their_own_charts(build, fragile_engine, monkeypatch):
    monkeypatch.setattr("glass.resumable._SMALL_SECONDS", float("inf"))
    monkeypatch.setattr("glass.charts.engine_process._ATTEMPTS", 3)
    notes = {f"{n:02}.md": bar(more=f"title: {'Doomed' if n < 4 else 'Fine'}") for n in range(24)}
    site = build(notes | {"data.csv": "k,v\na,1\n"}, jobs=1)
    assert ([each[:5] for each in site.said], site.report.charts) == (
        ["00.md", "01.md", "02.md", "03.md"],
        20,
    )


def _html(title):
    return render_block(f"{{type: bar, title: {title}, x: k, y: v, data: {{source: [{{k: a, v: 1}}]}}}}").html


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_draws_and_leaves_its_parents_engine_alone():
    assert "Before" in labels(_html("Before"))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert "Child" in labels(pool.apply_async(_html, ["Child"]).get(60))
    assert "After" in labels(_html("After"))


@pytest.fixture
def in_step(monkeypatch):
    """The first two datasets that are begun wait for each other."""
    barrier, begun, run = threading.Barrier(2, timeout=30), count(), pipeline.Run.rows

    def rows(self):
        if pipeline._datasets_begun.get() and next(begun) < 2:
            barrier.wait()
        return run(self)

    monkeypatch.setattr(pipeline.Run, "rows", rows)


def test_datasets_are_worked_out_side_by_side(build, in_step):
    notes = {f"{n}.md": bar("{from: rows}") + block("id: rows\ndata: {source: [{k: a, v: 1}]}") for n in "ab"}
    assert build(notes, jobs=2).said == []


def test_a_cycle_that_is_entered_at_both_ends_is_reported(build, in_step):
    notes = {f"{n}.md": block(f"id: {n}\ndata: {{from: '{other}#{other}'}}") for n, other in ("ab", "ba")}
    said = build(notes, jobs=2).said
    assert len(said) == 2 and all("go round in a circle" in each for each in said)


def test_a_module_that_a_child_cannot_import_is_named():
    process = Process("no_such_library")
    assert "no_such_library" in str(process.call("no_such_library:draw").exception())
    process.stop()
