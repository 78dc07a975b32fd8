"""markdown-it-py: `MarkdownIt().use(glass_plugin)`."""

from typing import TYPE_CHECKING

from glass.hooks.page import Location, Page

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore


def glass_plugin(
    parser: "MarkdownIt", path: Location | None = None, root: Location | None = None, strict: bool = False
) -> None:
    """`path` is the page's file; `env["path"]` gives it for one rendering. With `strict`, a fault raises."""
    from glass.hooks.fences import commented_lines, span, written
    from glass.syntax.fences import is_meant_as_block

    def draw_blocks(state: "StateCore") -> None:
        fences = list(filter(is_meant_as_block, state.tokens))
        if not fences:
            return
        commented = commented_lines(state.src)
        shown = [fence for fence in fences if span(fence)[0] not in commented]
        page = Page.at(state.env.get("path", path), root, strict)
        figures = page.draw(map(written, shown))
        for fence in fences:
            fence.type, fence.tag, fence.content = "html_block", "", ""
        for fence, figure in zip(shown, figures, strict=True):
            fence.content = figure and f"{figure}\n"

    parser.core.ruler.after("block", "glass", draw_blocks)
