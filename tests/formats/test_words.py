"""`[words]` and `locale` in glass.toml."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from browser import opened

from glass.words import Words, fill

NOTES = {"a.md": "# A\n[[b]] #one\n\n- [x] milk\n- [ ] tea\n", "b.md": "# B\n"}


def page(tmp_path, name):
    return (tmp_path / "site" / name).read_text("utf-8")


def test_a_changed_word_reaches_cached_pages(write, glass, tmp_path):
    glass("render", write(NOTES), "-o", "site")
    assert ">Linked from<" in page(tmp_path, "b.html")
    settings = '[words]\nlinked_from = "Verlinkt von"\nnothing_found = "Nichts gefunden."'
    assert glass("render", write({"glass.toml": settings}), "-o", "site").exit_code == 0
    assert ">Verlinkt von<" in page(tmp_path, "b.html")
    assert 'data-nothing="Nichts gefunden."' in page(tmp_path, "b.html")
    assert ">Browse<" in page(tmp_path, "b.html")


def test_words_stay_text(write, glass, tmp_path):
    settings = """[words]\nsearch = '"><b>{{ 1 + 1 }}'\nbrowse = '<i>&'"""
    glass("render", write(NOTES | {"glass.toml": settings}), "-o", "site")
    assert 'placeholder="&#34;&gt;&lt;b&gt;{{ 1 + 1 }}"' in page(tmp_path, "a.html")
    assert ">&lt;i&gt;&amp;<" in page(tmp_path, "a.html")


def test_what_fills_a_placeholder_is_not_filled_again():
    assert fill("{count}: {name} {", name="{count}", count=2) == "2: {count} {"


@pytest.mark.parametrize(
    ("settings", "line", "message"),
    [
        ('[words]\nshow_value = "x"', 2, "unknown word 'show_value'; did you mean 'show_values'?"),
        ("[vars]\ntotal = 1\n[words]\ntotal = 1", 4, "`total` takes text in quotes"),
        ('[words]\n\nother = " "', 3, "`other` takes text in quotes"),
        ('[words]\nother = "a\\nb"', 2, "`other` takes one line of text"),
        ('[words]\npage_of = "Seite {numer}"', 2, "did you mean '{number}'?"),
        ('[words]\nother = "{name}"', 2, "it takes none"),
        ('[words]\nexclude = ["private"]', 2, "`exclude` is a setting, and goes above `[words]`"),
        ('title = "x"\nwords = "de"', 2, "write `[words]` on a line of its own"),
        ('title = "x"\nlocale = "de-DR"', 2, "unknown locale 'de-DR'; write 'de' alone, or with"),
        ('locale = "German"', 1, "unknown locale 'German'; write a language's code"),
    ],
)
def test_a_mistake_is_shown_at_its_line(write, glass, settings, line, message):
    result = glass("render", write(NOTES | {"glass.toml": settings}), "-o", "site")
    assert result.exit_code == 2
    assert f"glass.toml:{line}: " in result.output
    assert message in result.output


def test_a_blocks_unknown_locale_is_shown_at_its_line(write, glass):
    note = '# A\n```data-glass\nid: t\nlocale: jp\ndata: {source: "k\\n1"}\n```\n'
    assert "a.md:4: error: unknown locale 'jp'" in glass("check", write({"a.md": note})).output


@pytest.mark.parametrize("language", ["English", "x-klingon", "", "de-DE-1996"])
def test_any_language_builds(write, glass, language):
    note = '```data-glass\n{type: value, y: v, data: {source: "k,v\\na,1234.5"}}\n```\n'
    result = glass("check", write({"a.md": note, "glass.toml": f'language = "{language}"'}))
    assert result.exit_code == 0, result.output


def test_the_manual_lists_every_word():
    manual = (Path(__file__).parents[2] / "docs" / "languages.md").read_text("utf-8")
    listed = tomllib.loads(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[-1])["words"]
    assert listed == Words()._asdict()


@pytest.mark.slow
def test_a_locale_is_not_looked_up_again_when_nothing_changed(write):
    folder = write(NOTES | {"glass.toml": 'locale = "de-DE"'})
    command = [sys.executable, "-X", "importtime", "-m", "glass", "render", folder, "-o", "site"]
    first, second = (subprocess.run(command, capture_output=True, text=True, check=True).stderr for _ in "12")
    assert " babel" in first
    assert " babel" not in second


def test_the_search_box_uses_the_words(write, glass, browser, tmp_path):
    settings = '[words]\nsearch = "Suchen"\nnothing_found = "<b>Nichts</b> gefunden."'
    glass("render", write(NOTES | {"glass.toml": settings}), "-o", "site")
    with opened(browser, tmp_path / "site" / "a.html") as shown:
        shown.get_by_placeholder("Suchen").fill("zebra")
        assert shown.get_by_text("gefunden").inner_text() == "<b>Nichts</b> gefunden."
