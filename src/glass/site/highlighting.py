"""Syntax highlighting for code blocks."""

from functools import cache, lru_cache
from html import escape

lazy from pygments import highlight
lazy from pygments.formatters.html import HtmlFormatter
lazy from pygments.lexer import Lexer
lazy from pygments.lexers import get_lexer_by_name
lazy from pygments.util import ClassNotFound


def code_html(code: str, language: str) -> str:
    if lexer := language and _lexer(language):
        marked_up = highlight(code, lexer, _formatter())
    else:
        marked_up = escape(code, quote=False)
    named = f' class="language-{escape(language)}"' if language else ""
    return f'<pre tabindex="0"><code{named}>{marked_up}</code></pre>\n'


@cache
def _formatter() -> HtmlFormatter[str]:
    """Making one costs more than highlighting most blocks."""
    return HtmlFormatter(nowrap=True)


@lru_cache(maxsize=200)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
