"""Which colour a name takes: in one chart, through a note, and in the whole vault."""

import re

import pytest

from glass import render_block, render_folder, render_note
from glass.errors import UsageError

BAR = "type: bar\nx: k\ny: v\n"


def block(names, more=""):
    rows = "".join(f"{name},1\\n" for name in names)
    return f'```data-glass\n{BAR}color: k\n{more}data: {{source: "k,v\\n{rows}"}}\n```\n\n'


def series_in(html):
    """For each figure, the number of each bar's series in the theme, or its own colour."""
    bars = r'fill="(?:var\(--glass-series-(\d+)[^"]*|(#\w+))"[^>]*><title>k: (\w+)'
    return [
        {name: number or fill for number, fill, name in re.findall(bars, each)}
        for each in html.split("<figure")[1:]
    ]


def test_a_name_keeps_its_colour_through_a_note(write):
    note = block("abc") + block("cba") + block("cd") + block("xy") + block("ax")
    assert series_in(render_note(write({"note.md": note}) / "note.md").html) == [
        {"a": "1", "b": "2", "c": "3"},
        {"c": "3", "b": "2", "a": "1"},
        {"c": "3", "d": "4"},
        {"x": "1", "y": "2"},
        {"a": "1", "x": "5"},
    ]


def test_an_export_has_the_colours_of_the_page(glass, write):
    note = write({"note.md": block("ab") + block("b")}) / "note.md"
    assert re.findall(
        r'fill="(#\w+)"[^>]*><title>', glass("export", note, "--block", 2, "--format", "svg").stdout
    ) == ["#e69f00"]


def test_to_altair_has_the_colours_of_the_page(write):
    note = write({"note.md": block("ab") + block("b")}) / "note.md"
    chart = render_block(block("b").removeprefix("```data-glass\n").removesuffix("```\n\n"), note).to_altair()
    assert ("#e69f00" in chart.to_json(), "#0072b2" in chart.to_json()) == (True, False)


@pytest.mark.slow
def test_a_long_note_keeps_its_colours(write):
    note = block("ab") + "".join(block("b", f"alt: Chart {number}\n") for number in range(70))
    assert series_in(render_note(write({"note.md": note}) / "note.md").html)[1:] == [{"b": "2"}] * 70


def test_later_charts_are_redrawn_only_when_their_colours_change(write, tmp_path):
    def build(first):
        report = render_folder(write({"note.md": first + block("b")}), tmp_path / "site")
        return report.redrawn, series_in((tmp_path / "site" / "note.html").read_text("utf-8"))[-1]

    assert build(block("ab")) == (2, {"b": "2"})
    assert build(block("abc")) == (1, {"b": "2"})
    assert build(block("ba")) == (2, {"b": "1"})


def test_the_pages_of_one_note_keep_their_colours(write, tmp_path):
    note = "---\neach: {WHO: [a]}\n---\n" + block("ab", "title: ${WHO}\n") + block("b")
    render_folder(write({"note.md": note}), tmp_path / "site")
    assert series_in((tmp_path / "site" / "note" / "a.html").read_text("utf-8"))[1] == {"b": "2"}


def test_the_settings_fix_a_colour_and_a_block_can_still_choose(write):
    note = block("abc") + block("b", "scales: {color: {range: [red]}}\n")
    vault = write({"note.md": note, "glass.toml": '[colors]\nb = "#0072b2"\n'})
    assert series_in(render_note(vault / "note.md").html) == [
        {"a": "2", "b": "#0072b2", "c": "3"},
        {"b": "#ff0000"},
    ]


@pytest.mark.parametrize(
    ("line", "words"), [('a = "url(x)"', "takes a colour"), ("exclude = []", "goes above")]
)
def test_a_mistake_among_the_colours_is_located(write, line, words):
    with pytest.raises(UsageError, match=words) as caught:
        render_note(write({"note.md": "", "glass.toml": f"[colors]\n{line}\n"}) / "note.md")
    assert caught.value.line == 2


def test_a_range_may_repeat_a_colour_or_be_transparent(chart):
    scale = "scales: {color: {range: [green, green, transparent, red]}}"
    drawn = chart(f"{BAR}color: s\n{scale}", "k,s,v\na,w,1\na,x,1\na,y,1\na,z,1\n")
    assert [box.fill for box in drawn.boxes()] == ["#008000", "#008000", "#00000000", "#ff0000"]
    assert (drawn.warnings, drawn.texts[-4:]) == ([], ["w", "x", "z", "v"])


def test_the_rest_of_a_top_step_is_last_and_grey(chart):
    drawn = chart(
        f"{BAR}color: k\ntransformations: [top: {{count: 1, column: k, by: v}}]", "k,v\na,1\nb,9\nc,2\n"
    )
    assert drawn.labels(0) == ["b", "Other"]
    assert [box.fill.partition(",")[0] for box in drawn.boxes()] == [
        "var(--glass-series-1",
        "var(--glass-faint",
    ]


@pytest.mark.parametrize("theme", ["default", "editorial"])
def test_values_above_zero_are_warm_and_those_below_are_cool(chart, theme):
    drawn = chart(
        "type: heatmap\nx: k\ny: s\ncolor: v", "k,s,v\na,s,-9\nb,s,9\n", theme=theme, medium="markdown"
    )
    cold, warm = (bytes.fromhex(box.fill[1:]) for box in drawn.boxes())
    assert cold[2] > cold[0] and warm[0] > warm[2]


@pytest.mark.parametrize("theme", ["default", "print"])
def test_bubbles_look_like_their_swatches_and_can_be_seen(chart, theme):
    drawn = chart("type: scatter\nx: v\ny: v\ncolor: k\nsize: v", "k,v\na,9000\nb,1\n", theme=theme)
    [swatches] = drawn.groups("role-legend-symbol")
    looks = [(each.get("fill"), each.get("opacity")) for each in (*drawn.marks("symbol"), *swatches[:2])]
    assert looks[:2] == looks[2:]
    assert (looks[0][1] == "1") == (theme == "print")
    assert drawn.marks("symbol")[1].get("d").startswith("M3.25,")


def test_the_rest_is_named_in_the_vaults_words(write):
    note = block("abc", "transformations: [top: {count: 1, column: k, by: v}]\n")
    vault = write({"note.md": note, "glass.toml": '[words]\nother = "Andere"\n'})
    assert ">Andere</text>" in render_note(vault / "note.md").html


def test_zero_is_neither_warm_nor_cool(chart):
    drawn = chart("type: heatmap\nx: k\ny: s\ncolor: v", "k,s,v\na,s,-9\nb,s,0\nc,s,0.01\nd,s,-0.01\n")
    _, zero, rise, fall = (box.fill for box in drawn.boxes())
    assert ("border" in zero, "positive" in rise, "negative" in fall) == (True, True, True)
    assert drawn.groups("role-legend-symbol")[0][-1].get("fill") == zero
