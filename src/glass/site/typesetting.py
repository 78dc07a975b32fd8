"""Code with colours, and TeX as MathML."""

from functools import lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING
from xml.etree.ElementTree import tostring

if TYPE_CHECKING:
    from pygments.lexer import Lexer


def code_html(code: str, language: str) -> str:
    if lexer := language and _lexer(language):
        from pygments import highlight
        from pygments.formatters.html import HtmlFormatter

        marked_up = highlight(code, lexer, HtmlFormatter(nowrap=True))
    else:
        marked_up = escape(code, quote=False)
    named = f' class="language-{escape(language)}"' if language else ""
    return f'<pre tabindex="0"><code{named}>{marked_up}</code></pre>\n'


def math_html(tex: str, is_displayed: bool) -> str | None:
    """None if the formula cannot be read."""
    from latex2mathml.converter import convert_to_element

    try:
        math = convert_to_element(tex.strip(), display="block" if is_displayed else "inline")
    except Exception:  # The library has no common base for its errors.
        return None
    # Its own serialiser unescapes everything, so `\text{<b>}` would become markup.
    for element in math.iter():
        element.text = element.text and unescape(element.text)
    return tostring(math, encoding="unicode", short_empty_elements=False)


@lru_cache(maxsize=200)
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
