"""A vault with enough notes that their charts are drawn several at a time."""

from itertools import groupby

import pytest
from sites import bar, contents, labels

from glass import pipeline, render_folder, resumable

pytestmark = pytest.mark.slow

COUNT = 24


@pytest.fixture
def notes(monkeypatch):
    """Each note's second chart takes a colour from its first, and the third reads a file of its own."""
    monkeypatch.setattr(resumable, "_SMALL_SECONDS", float("inf"))
    files = {}
    for n in range(COUNT):
        files[f"{n}.md"] = (
            bar(f"{n}.csv", "color: k")
            + bar(f"{n}.csv", "color: k\ntransformations: [filter: v > 1]")
            + bar(f"{n}-more.csv", "transformations: [sort: v]" * (n % 2))
        )
        files[f"{n}.csv"] = f"k,v\nfirst {n},1\nsecond {n},{n + 2}\n"
        files[f"{n}-more.csv"] = f"k,v\nthird {n},1\n"
    return files


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_the_site_is_the_same_as_when_charts_are_drawn_singly(write, notes, tmp_path, monkeypatch, format):
    vault = write(notes | {"5.csv": "k,v\na,oops\nb,1\n"})
    together = render_folder(vault, "together", format=format, cache=False, jobs=2)
    monkeypatch.setattr("glass.site.build.draw_pages_ahead", lambda vault, calls: None)
    singly = render_folder(vault, "singly", format=format, cache=False, jobs=1)
    assert contents(tmp_path / "together") == contents(tmp_path / "singly")
    assert (together.diagnostics, together.count("error")) == (singly.diagnostics, 2)


def test_each_block_is_run_once_and_in_step_with_others(build, notes, monkeypatch):
    stages, begun = pipeline.Run.stages, []
    monkeypatch.setattr(pipeline.Run, "stages", lambda run: begun.append(run.note) or stages(run))
    assert build(notes, jobs=1).said == []
    assert len(begun) == 3 * COUNT and len(set(begun[:3])) == 3


def test_a_note_with_large_data_is_finished_while_its_table_is_in_memory(build, notes, monkeypatch):
    stages, begun = pipeline.Run.stages, []
    monkeypatch.setattr(pipeline.Run, "stages", lambda run: begun.append(run.note) or stages(run))
    monkeypatch.setattr(resumable, "_SMALL_SECONDS", -1)
    build(notes, jobs=1)
    assert [len(list(run)) for _, run in groupby(begun)] == [3] * COUNT


def test_a_saved_file_redraws_only_the_charts_that_read_it(build, notes):
    build(notes, jobs=1)
    for n in (0, 7, COUNT - 1):
        site = build({f"{n}-more.csv": "k,v\nchanged,1\n"}, jobs=1)
        assert site.report.redrawn == 1
        assert "changed" in labels((site.folder / f"{n}.html").read_text("utf-8"))


@pytest.mark.parametrize("small_seconds", [-1, float("inf")])
def test_a_long_note_follows_an_early_change_of_colours(build, write, monkeypatch, tmp_path, small_seconds):
    monkeypatch.setattr(resumable, "_SMALL_SECONDS", small_seconds)
    later = "".join(bar("later.csv", f"color: k\ntitle: Chart {n}") for n in range(20))
    files = {"note.md": bar("first.csv", "color: k") + later, "later.csv": "k,v\nash,1\nelm,2\n"}
    assert build(files | {"first.csv": "k,v\nash,1\nelm,2\n"}).report.redrawn == 21
    assert build({"first.csv": "k,v\nash,5\nelm,2\n"}).report.redrawn == 1
    site = build({"first.csv": "k,v\nelm,1\nash,2\n"})
    monkeypatch.setattr("glass.site.build.draw_pages_ahead", lambda vault, calls: None)
    render_folder(write({}), "singly", cache=False)
    assert (site.report.redrawn, contents(site.folder)) == (21, contents(tmp_path / "singly"))
