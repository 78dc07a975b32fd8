"""Syntax highlighting for code blocks."""

from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexer import Lexer


def code_html(code: str, language: str) -> str:
    if lexer := language and _lexer(language):
        from pygments import highlight

        marked_up = highlight(code, lexer, _formatter())
    else:
        marked_up = escape(code, quote=False)
    named = f' class="language-{escape(language)}"' if language else ""
    return f'<pre tabindex="0"><code{named}>{marked_up}</code></pre>\n'


@cache
def _formatter() -> "HtmlFormatter[str]":
    """Making one costs more than highlighting most blocks."""
    from pygments.formatters.html import HtmlFormatter

    return HtmlFormatter(nowrap=True)


@lru_cache(maxsize=200)
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
