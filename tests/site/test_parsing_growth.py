"""Four times the text may take four times the work, not sixteen."""

import sys

import pytest

from glass import render_note
from glass.syntax.comments import without_comments
from glass.syntax.log import data_of
from glass.syntax.parser import PARSER

pytestmark = pytest.mark.slow


def lines_run(work):
    count, before = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize(
    "unit",
    [
        *("$$ a\n", "$$ a\n\n", "x\n$$ a\n", "> $$ a\n", "$$ a $$ b\n", "a <!-- ", "%%a%% `b` ", "!!! a\n"),
        *(
            "# a\n[[#a]]\n",
            "<i hidden>a</i> ",
            "**注：**字",
            "- a\n\t\t- b\n",
            "<div hidden>\n\n",
            "---\npublish: true\n",
            "[^a]: b\n\n[^a]\n\n",
        ),
    ],
)
def test_python_does_no_more_for_each_repeat(write, unit):
    def work(repeats):
        path = write({"a.md": "Words\n\n" + unit * repeats}) / "a.md"
        return lines_run(lambda: render_note(path, cache=False))

    work(10)  # For the imports.
    small, middle, large = work(50), work(150), work(450)
    assert large - middle < 3.3 * (middle - small)


@pytest.mark.parametrize(
    "unit", ["  b\n\t\t- c\n\t\t# d\n", "[a:: ", "(a:: [b:: 1] ", "#a:1 📅 ", "  a:: 1\n"]
)
def test_an_item_and_its_fields_are_read_once(unit):
    def work(repeats):
        return lines_run(lambda: data_of(PARSER.parse("- [ ] a\n" + unit * repeats), lambda token: 1))

    small, middle, large = work(200), work(600), work(1800)
    assert large - middle < 3.3 * (middle - small)


class Counted(str):
    """Counts the characters that are searched or copied, which is work that runs no line of Python."""

    characters = 0

    def find(self, wanted, start=0):
        found = super().find(wanted, start)
        self.characters += (found if found >= 0 else len(self)) - start
        return found

    def __getitem__(self, part):
        taken = super().__getitem__(part)
        self.characters += len(taken)
        return taken


@pytest.mark.parametrize("unit", ["a <!-- ", "a <!-- \n\n", "a %%b%% "])
def test_comments_are_found_in_a_few_passes(unit):
    text = Counted(unit * 1000)
    assert without_comments(text).text.count("a ") == 1000
    assert text.characters < 5 * len(text)


# The steps of a regular expression cannot be counted. At this length, one that went back over the text
# for each character would not end.
LONG = 2_000_000


@pytest.mark.parametrize("ending", ["x.", '"a" x', ""])
def test_a_long_admonition_header_is_read_once(ending):
    first = PARSER.parse(f"!!! a{' ' * LONG}{ending}\n\n    b")[0]
    assert first.type == ("paragraph_open" if ending else "blockquote_open")


def test_a_long_row_of_code_spans_and_a_long_style_are_read_once(write):
    row = "|a|\n|-|\n|" + "`b` " * (LONG // 20) + "|"
    assert without_comments(f"%%a%%\n{row}").text == row
    assert "Seen" in render_note(write({"a.md": f"<i style='opacity:{'0' * LONG}!'>Seen</i>"}) / "a.md").html
