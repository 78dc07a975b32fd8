import pytest

from glass import render_block

BOOKS = {"N/a.md": "---\ntags: [book]\nn: 1\n---\n", "N/b.md": "---\nn: 2\n---\n"}
CHART = "type: bar\nx: k\ny: v\ndata:\n  file: a.csv\n"


@pytest.mark.parametrize(
    "data",
    [
        "\n  notes: N\n  tag: #book",
        "\n  tag:   #book  # mine\n  notes: N",
        " {notes: N, tag: #book}",
        " {tag: #book, notes: 'N'}",
        " {notes: N, tag: #book\n  }",
    ],
)
def test_a_tag_may_be_typed_with_its_sign(rows, data):
    assert rows(f"id: t\ndata:{data}\ntransformations: [select: [n]]", BOOKS) == [["n"], [1]]


def said(write, text):
    drawn = render_block(text, write({"a.csv": "k,v\na,1\n"} | BOOKS))
    return "<svg" in drawn.html, [(each.line, each.severity, each.message) for each in drawn.diagnostics]


@pytest.mark.parametrize(
    ("more", "line"),
    [
        ("  sheet: #2", 6),
        ("transformations:\n- filter:\n    where:\n      k: #a", 9),
        ("transformations:\n- select:\n    exclude:\n    - #pay", 9),
        ("transformations:\n- aggregate:\n    sum: v\n    groupBy: #k", 9),
        ("checks:\n- unique: #k", 7),
    ],
)
def test_a_lost_value_that_decides_the_numbers_is_an_error(write, more, line):
    is_drawn, [(at, severity, message)] = said(write, CHART + more)
    assert (is_drawn, at, severity) == (False, line, "error")
    assert "starts with # needs quotes" in message


def test_two_tags_are_not_taken_for_one(write):
    _, [(line, severity, _)] = said(write, "id: t\ndata:\n  notes: N\n  tag: #book #film")
    assert (line, severity) == (4, "error")


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("title: #1 seller", "YAML reads '#1 seller' as a comment"),
        ("color: #ff0000", "needs quotes"),
        ("subtitle:", "`subtitle` is empty; give it a value, or remove it"),
        ("transformations: # none yet", "`transformations` is empty"),
        ("  sheet:", "`sheet` is empty"),
    ],
)
def test_any_other_empty_key_draws_with_a_warning(write, more, words):
    is_drawn, [(line, severity, message)] = said(write, CHART + more)
    assert (is_drawn, line, severity) == (True, 6, "warning")
    assert words in message


def test_a_missing_cell_and_an_outright_null_are_no_slips(write):
    text = "type: bar\nx: k\ny: v\ntitle: null\ndata:\n  source:\n  - {k: a, v: 1}\n  - k: b\n    v:"
    assert said(write, text) == (True, [])


def test_export_warns_too(write, glass):
    vault = write({"a.csv": "k,v\na,1\n", "n.md": f"```dg\n{CHART}title:\n```"})
    assert "n.md:7: warning: `title` is empty" in glass("export", vault / "n.md", "--format", "json").stderr
    (vault / "a.csv").unlink()
    failed = glass("export", vault / "n.md", "--format", "json")
    assert failed.exit_code == 1 and "`title` is empty" in failed.stderr


def test_an_empty_tag_in_quotes_is_a_warning(write):
    _, [(line, severity, message)] = said(write, "id: t\ndata:\n  notes: N\n  tag: ''")
    assert (line, severity, message.startswith("`tag` is empty")) == (4, "warning", True)
