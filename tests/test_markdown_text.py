import random
from html import escape

import pytest
from markdown import markdown
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from glass.markdown_text import escape_markdown

PARSER = MarkdownIt().enable(["table", "strikethrough"]).use(dollarmath_plugin)
PIECES = [*"\\`*_[]()<>|~^{}$%=#&!:;-+.", "a", "1", "12", " a", "a ", "__", "amp;", "1. a", "http://a.b"]


@pytest.mark.parametrize("text", ["-5", "$1,200", "50%", "R&D", "net_sum", "(blank)", "a < b", "C#", "1.5"])
def test_everyday_text_stays_as_it_is(text):
    assert escape_markdown(text) == text


@pytest.mark.parametrize(
    ("around", "html", "in_prose"),
    [
        ("@", "<p>@</p>", False),
        ("[@](b)", '<a href="b">@</a>', False),
        ("| h |\n|---|\n| @ |", "<td>@</td>", False),
        ("[b]@[c](d)", '<p>[b]@<a href="d">c</a></p>', True),
        ("@ b", "<p>@ b</p>", True),
    ],
)
def test_any_text_is_read_back_as_itself(around, html, in_prose):
    choose = random.Random(1)
    for _ in range(500):
        text = "".join(choose.choices(PIECES, k=choose.randint(1, 5))).strip()
        written = around.replace("@", escape_markdown(text, in_prose=in_prose))
        assert html.replace("@", escape(text)) in PARSER.render(written), written


def test_nothing_opens_a_template_or_an_attribute_list():
    written = escape_markdown("a {{ b }}\n{% c %} {: onclick=d }")
    assert "{" not in written and "\n" not in written
    assert markdown(f"# {written}", extensions=["attr_list"]).startswith("<h1>a ")
