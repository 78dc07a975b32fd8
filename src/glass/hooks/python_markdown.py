"""Python-Markdown: the extension `glass`. It takes blocks out before any other fence handler sees them."""

import re
import secrets
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import ETX, STX

from glass.hooks.fences import commented_lines, find_blocks, line_range, text_line_and_info
from glass.hooks.markdown_hosts import host_page
from glass.hooks.page import ConvertedPage
from glass.hooks.spans import PUNCTUATION, only_in_comments
from glass.syntax.cutting import LINE_END
from glass.syntax.value_spans import spans_in
from glass.syntax.values import CODE_SPAN, PREFIX, expression_in

# A random word holds a figure's place, since Python-Markdown strips its own placeholders at this stage.
_WORD = f"glass{secrets.token_hex(8)}x"
_SLOT = re.compile(rf"<div>{_WORD}(\d+)</div>|{_WORD}(\d+)")
_SLOT_LINE = re.compile(rf"^ *({_WORD}\d+)$", re.MULTILINE)


class GlassExtension(Extension):
    def __init__(self, **options: Any) -> None:
        self.config = {
            "path": ["", "The page's file, beside which data is found"],
            "root": ["", "The folder of all pages"],
            "strict": [False, "Raise an exception at a fault in a block"],
        }
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        extractor = _BlockExtractor(md, self)
        # After snippets (32), and before SuperFences (31.05) and the expanding of tabs (30).
        md.preprocessors.register(extractor, "glass", 31.07)
        md.parser.blockprocessors.register(_FigureSeparator(md.parser), "glass", 12)
        # Before code spans (190), and just after all inline patterns have run (20).
        md.inlinePatterns.register(_ValueFiller(extractor), "glass", 195)
        md.treeprocessors.register(_ValueReporter(extractor), "glass", 19.9)
        md.postprocessors.register(_FigurePlacer(extractor), "glass", 0)

    def page(self, md: Markdown) -> ConvertedPage:
        page = host_page(md) or ConvertedPage.at(self.getConfig("path"), self.getConfig("root"), strict=False)
        page.strict |= self.getConfig("strict")
        return page


class _BlockExtractor(Preprocessor):
    """Draws the blocks, and leaves a word in the place of each."""

    def __init__(self, md: Markdown, extension: GlassExtension) -> None:
        super().__init__(md)
        self.extension = extension
        self.figures: list[str] = []
        self.page: ConvertedPage | None = None

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        self.figures, self.page = [], None
        fences = find_blocks(text)
        if not fences and PREFIX not in text:
            return lines
        lines, commented = LINE_END.split(text), commented_lines(text)
        shown = {start: fence for fence in fences if (start := line_range(fence)[0]) not in commented}
        self.hidden = only_in_comments(text)
        self.span_lines = {span.expression: span.line + 1 for span in reversed(spans_in(text))}
        self.page = self.extension.page(self.md)
        self.figures = self.page.draw(map(text_line_and_info, shown.values()))
        words = {start: f"{_WORD}{number}" for number, start in enumerate(shown)}
        for fence in reversed(fences):
            start, end = line_range(fence)
            lines[start:end] = [lines[start].partition(fence.markup)[0] + words.get(start, "")]
        return lines


class _ValueFiller(InlineProcessor):
    """Puts values in the place of `dg:` spans. It matches all code spans, to pass over their insides."""

    def __init__(self, extractor: _BlockExtractor) -> None:
        super().__init__(rf"\\.|{CODE_SPAN.pattern}", extractor.md)
        self.extractor = extractor

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int, int]:  # type: ignore[override]
        extractor = self.extractor
        expression = expression_in(m["ticks"], m["code"]) if m["ticks"] else None
        if not (expression and extractor.page) or expression in extractor.hidden:
            return None, m.start(), m.end()
        value = extractor.page.value(expression, extractor.span_lines.get(expression, 1))
        return PUNCTUATION.sub(_escaped, value), m.start(), m.end()


def _escaped(sign: re.Match[str]) -> str:
    """Python-Markdown's own form for a backslash-escaped character, which no extension interprets."""
    return escape(sign[0]) if sign[0] in "&<>" else f"{STX}{ord(sign[0])}{ETX}"


class _ValueReporter(Treeprocessor):
    def __init__(self, extractor: _BlockExtractor) -> None:
        super().__init__(extractor.md)
        self.extractor = extractor

    def run(self, root: Element) -> None:
        if self.extractor.page:
            self.extractor.page.report_values()


class _FigureSeparator(BlockProcessor):
    """A figure cannot stand inside a paragraph. Blank lines would do, but they would also break up lists."""

    def test(self, parent: Element, block: str) -> bool:
        return bool(_SLOT_LINE.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        before, word, after = _SLOT_LINE.split(blocks.pop(0), maxsplit=1)
        if before.strip():
            self.parser.parseBlocks(parent, [before.rstrip("\n")])
        SubElement(parent, "div").text = word
        if after.strip():
            blocks.insert(0, after.lstrip("\n"))


class _FigurePlacer(Postprocessor):
    """Runs last, so that no other extension rewrites a chart's text."""

    def __init__(self, extractor: _BlockExtractor) -> None:
        super().__init__(extractor.md)
        self.extractor = extractor

    def run(self, text: str) -> str:
        figures = self.extractor.figures
        # A table of contents sends each heading through here too.
        if not (self.extractor.page and _WORD in text):
            return text
        self.extractor.page.summarize(_SLOT.sub("", text))
        return _SLOT.sub(lambda slot: figures[int(slot[1] or slot[2])], text)
