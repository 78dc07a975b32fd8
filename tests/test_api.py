import re

import pytest
from sites import bar, labels

import glass

BLOCK = "type: bar\nx: k\ny: v\ntitle: ${NAME}\ndata: {file: data.csv}"


def test_render_block(write):
    vault = write({"data.csv": "k,v\nash,1\n", "a/note.md": "", "glass.toml": ""})
    rendered = glass.render_block(BLOCK, vault / "a", variables={"NAME": "Trees"})
    assert rendered.ok and {"ash", "Trees"} <= set(labels(rendered.html))
    assert rendered.files == {vault / "a/data.csv", vault / "data.csv"}
    assert ".glass" in rendered.css
    other = glass.render_block(BLOCK, vault / "a/note.md", variables={"NAME": "Other"})
    ids = re.findall(r' id="([^"]*)"', rendered.html + other.html)
    assert len(ids) == len(set(ids))


def test_a_broken_block_is_a_diagnostic_and_a_card():
    rendered = glass.render_block(BLOCK, variables={"NAME": ""})
    [diagnostic] = rendered.diagnostics
    assert (rendered.ok, diagnostic.line, "data.csv" in rendered.html) == (False, 5, True)


def test_render_note(write, tmp_path):
    vault = write(
        {"data.csv": "k,v\nash,1\n", "note.md": "**Bold** %%no%% [[gone]]\n" + bar(more="download: csv")}
    )
    rendered = glass.render_note(vault / "note.md")
    assert "<strong>Bold</strong>" in rendered.html and "ash" in labels(rendered.html)
    assert 'href="data:' in rendered.html
    assert [each.severity for each in rendered.diagnostics] == ["warning"]
    assert not (tmp_path / "site").exists()


def test_a_private_note_is_not_rendered(write):
    with pytest.raises(glass.GlassError, match="it is private"):
        glass.render_note(write({"note.md": "---\npublish: false\n---\n"}) / "note.md")
