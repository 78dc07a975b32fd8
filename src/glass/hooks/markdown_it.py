"""markdown-it-py: `MarkdownIt().use(glass_plugin)`."""

lazy from markdown_it import MarkdownIt
lazy from markdown_it.rules_core import StateCore
lazy from markdown_it.token import Token

from glass.vault.vault import Location
lazy from glass.hooks.fences import commented_lines, line_range, text_line_and_info
lazy from glass.hooks.page import ConvertedPage
lazy from glass.hooks.spans import only_in_comments
lazy from glass.syntax.fences import is_meant_as_block
lazy from glass.syntax.values import PREFIX, with_values

_PAGE = "glass_page"


def glass_plugin(
    parser: MarkdownIt, path: Location | None = None, root: Location | None = None, strict: bool = False
) -> None:
    """`path` is the page's file; `env["path"]` gives it for one rendering. With `strict`, a fault raises."""

    def draw_blocks(state: StateCore) -> None:
        fences = list(filter(is_meant_as_block, state.tokens))
        if not fences and PREFIX not in state.src:
            return
        commented = commented_lines(state.src)
        shown = [fence for fence in fences if line_range(fence)[0] not in commented]
        page = state.env[_PAGE] = ConvertedPage.at(state.env.get("path", path), root, strict)
        figures = page.draw(map(text_line_and_info, shown))
        for fence in fences:
            fence.type, fence.tag, fence.content = "html_block", "", ""
        for fence, figure in zip(shown, figures, strict=True):
            fence.content = figure and f"{figure}\n"

    def fill_spans(state: StateCore) -> None:
        page = state.env.pop(_PAGE, None)
        if page is None or PREFIX not in state.src:
            return
        hidden, line = only_in_comments(state.src), 1

        def value(expression: str, span: Token) -> str:
            return f"`{span.content}`" if expression in hidden else page.value(expression, line)

        for token in state.tokens:
            line = token.map[0] + 1 if token.map else line
            children = token.children or []
            for index, child in enumerate(children):
                children[index] = with_values(child, value)
                if child.type.endswith("break"):
                    line += 1
        page.report_values()

    parser.core.ruler.after("block", "glass", draw_blocks)
    # After the rules that would make links or curly quotes of a value, and before those that name headings.
    parser.core.ruler.after("text_join", "glass_values", fill_spans)
