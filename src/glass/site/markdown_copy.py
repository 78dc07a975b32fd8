"""`--format markdown`: a note as it was written, with each block turned into an image link or a table."""

import json
import posixpath
import re
from codecs import BOM_UTF8
from collections.abc import Callable
from functools import partial

from markdown_it.token import Token

from glass.decoding import decode
from glass.errors import quoted
from glass.figure import Figure
from glass.markdown_text import escape_markdown
from glass.picture import UrlOf, VaultLink
from glass.render import render_fence
from glass.site.addresses import href, inside, reserved, top
from glass.site.ahead import draw_queries_ahead
from glass.site.bundle import Bundle
from glass.site.linker import Linker
from glass.site.markdown_edits import one_folder_down
from glass.site.navigation import page_entry
from glass.site.value_pages import copied_value_pages, scope_of
from glass.syntax.fences import is_meant_as_block
from glass.syntax.front_matter import read_front_matter
from glass.syntax.parser import inline_tokens
from glass.syntax.value_spans import ValueSpan, lines_with_values, spans_in
from glass.values import value_of
from glass.vault import Vault
from glass.vault.each import each_of
from glass.vault.files import read_bytes
from glass.vault.names import is_within, stem
from glass.vault.outline import reference_in
from glass.vault.outputs import page_tag
from glass.vault.source import Source, as_published, parsed_text
from glass.vault.vault import image_prefix
from glass.yamltree import YamlValue

_ADDRESS_KEYS = ("url", "slug", "permalink", "aliases", "alias", "redirect_from")
_COMMENT = re.compile(r"%%.*?%%|<!--.*?-->", re.DOTALL)
# Where Hugo and Jekyll end a summary. It looks like a comment, so it is disguised while those are cut.
_DIVIDER = re.compile(r"(?<![^\r\n])<!--( ?more ?)-->")
_DISGUISED_DIVIDER = re.compile(r"<\?glass-divider( ?more ?)\?>")


def markdown_copy(vault: Vault, note: str, value: str, page: str) -> Bundle:
    """`page` is the copy's path from the top of the output. `value` is empty unless the page is for one."""
    written = read_bytes(vault, note)
    source = as_published(vault, parsed_text(vault, _DIVIDER.sub(r"<?glass-divider\1?>", decode(written))))
    linker = Linker(vault, page, Bundle(), scope_of(vault, note, value))
    if each_of(vault, note) and not value:
        linker.bundle.files[page] = _list_of_pages(linker, note, source).encode()
        return linker.bundle
    _attach(linker, note, source)
    for line, message in source.lost_text():
        linker.warn(note, line, message)
    head = _titled(source, page_entry(vault, note, value).label) if value else _head(source)
    text = _DISGUISED_DIVIDER.sub(r"<!--\1-->", head + _body(linker, note, source, is_moved=bool(value)))
    # Links stay as they were written, so what they lead to stays where it was.
    linker.bundle.attachments = {
        inside(vault, path) if is_within(path, top(vault)) else place: path
        for place, path in linker.bundle.attachments.items()
    }
    linker.bundle.files[linker.page] = (BOM_UTF8 if written.startswith(BOM_UTF8) else b"") + text.encode()
    return linker.bundle


def _list_of_pages(linker: Linker, note: str, source: Source) -> str:
    vault = linker.vault
    items = (
        f"- [{escape_markdown(value)}]({href(linker.page, page)})\n"
        for value, page in copied_value_pages(vault, note).items()
    )
    return _titled(source, page_entry(vault, note, "").label, is_list=True) + "".join(items)


def _titled(source: Source, title: str, is_list: bool = False) -> str:
    """The front matter of a page that `each` makes. Only the list keeps the note's addresses."""
    dropped = ("title", "each", *(() if is_list else _ADDRESS_KEYS))
    properties = source.front_matter.properties.items()
    return _as_front_matter({"title": title, **{k: v for k, v in properties if k.lower() not in dropped}})


def _attach(linker: Linker, note: str, source: Source) -> None:
    """Follows every link, so that the linker collects the attachments and warns of broken links."""
    for token in (*source.tokens, *inline_tokens(source.tokens)):
        if reference := reference_in(token):
            target = linker.follow(reference, note, source.line_of(token)).target
            is_outside = target.kind == "attachment" and not is_within(target.path, top(linker.vault))
            if is_outside and not reference.is_wikilink:
                hint = "move it among the notes that are copied, or link it with [[ ]]"
                linker.warn(
                    note,
                    source.line_of(token),
                    f"the link to {quoted(reference.name)} leaves the copy; {hint}",
                )
        elif token.type.startswith("html_"):
            linker.relink(token.content, note, source.line_of(token))


def _url(linker: Linker, note: str, fence_line: int, link: VaultLink) -> str | None:
    """Where a figure's link leads within the copy."""
    vault, (target, url, anchor) = linker.vault, linker.follow_from_figure(link, note, fence_line)
    if url is None or target.kind == "folder" or not is_within(target.path, top(vault)):
        return url
    has_pages = target.kind == "note" and target.value
    page = copied_value_pages(vault, target.path)[target.value] if has_pages else inside(vault, target.path)
    return href(linker.page, page) + (f"#{anchor.id}" if anchor else "")


def _head(source: Source) -> str:
    """The front matter without the comments in its values."""
    if "%%" not in source.head and "<!--" not in source.head:
        return source.head
    head, properties = _COMMENT.sub("", source.head), source.front_matter.properties
    left = read_front_matter(head)
    is_same = "".join(repr(left.properties).split()) == "".join(repr(properties).split())
    if is_same and "%%" not in head and "<!--" not in head:
        return head
    # A comment that is not closed ends with its value, and only the parser knows where that is.
    return _as_front_matter(properties)


def _as_front_matter(properties: dict[str, YamlValue]) -> str:
    as_yaml = partial(json.dumps, ensure_ascii=False)
    return "---\n" + "".join(f"{as_yaml(k)}: {as_yaml(v)}\n" for k, v in properties.items()) + "---\n"


def _body(linker: Linker, note: str, source: Source, is_moved: bool) -> str:
    lines, tokens = _prose_lines(linker, note, source, is_moved), source.tokens
    open_ends = {token.map[1] for token in tokens if token.type in ("table_open", "html_block") and token.map}
    # The outermost token that starts on each line.
    starting = {token.map[0]: token for token in reversed(tokens) if token.map}
    blocks = sorted(filter(is_meant_as_block, tokens), key=source.line_of)
    draw_queries_ahead(linker, note, blocks, "markdown")
    for number, fence in reversed(list(enumerate(blocks, 1))):
        figure = render_fence(linker.vault, note, fence.info, fence.content, "markdown", linker.scope)
        linker.bundle.diagnostics += figure.diagnostics(note, source.line_of(fence))
        if figure.picture is not None:
            linker.bundle.charts += 1
        line = source.line_of(fence)
        paragraphs = _paragraphs(
            figure, line, partial(_publish, linker, number), partial(_url, linker, note, line)
        )
        new = "\n\n".join(paragraphs).split("\n")
        assert fence.map
        start, end = fence.map
        # A fence needs no blank lines around it, but what replaces it may run into a neighbour.
        is_one_line = len(new) == 1
        has_neighbour_above = _is_filled(lines, start - 1) and starting[start] is fence
        if any(new) and has_neighbour_above and (not is_one_line or start in open_ends):
            new.insert(0, "")
        if any(new) and _is_filled(lines, end) and not _may_follow(fence, starting.get(end), is_one_line):
            new.append("")
        lines[start:end] = _in_place_of(lines[start:end], fence.markup, new)
    return "".join(lines)


def _prose_lines(linker: Linker, note: str, source: Source, is_moved: bool) -> list[str]:
    """The same number of lines as the note has, so that the tokens' line maps stay right."""

    def markdown_of(span: ValueSpan) -> str:
        value = value_of(linker.vault, note, span.expression, linker.scope)
        linker.bundle.diagnostics += value.diagnostics(note, source.lines[span.line])
        return escape_markdown(value.text, in_prose=True)

    text = one_folder_down(source.body) if is_moved else source.body
    return lines_with_values(text, spans_in(text), markdown_of)


def _is_filled(lines: list[str], index: int) -> bool:
    """Whether the line has text. An empty string does: it stands for a line joined to the one above."""
    return 0 <= index < len(lines) and (not lines[index] or bool(lines[index].strip(" \t\r\n>")))


def _may_follow(fence: Token, token: Token | None, is_one_line: bool) -> bool:
    """Whether the token's block can come right under what replaces the fence, with no blank line."""
    if token and token.type == "paragraph_open":
        return is_one_line and token.level == fence.level
    return bool(token and token.type == "list_item_open")


def _in_place_of(old: list[str], markup: str, new: list[str]) -> list[str]:
    """The new lines inside the same lists and quotes as the old ones, and with the same line ends."""
    first_prefix = old[0].partition(markup)[0]
    prefix = re.sub(r"[^>\s]", " ", re.sub(r"\[\^.*\]: *", "    ", first_prefix))
    line_end = old[0][len(old[0].rstrip("\r\n")) :] or "\n"
    lines = [((prefix if n else first_prefix) + line).rstrip() + line_end for n, line in enumerate(new)]
    if not old[-1].endswith(("\r", "\n")):
        lines[-1] = lines[-1].removesuffix(line_end)
    return lines


def _paragraphs(figure: Figure, line: int, publish: Callable[[str, bytes], str], url_of: UrlOf) -> list[str]:
    if figure.error:
        heading, text = map(escape_markdown, figure.card_texts(line))
        return [f"**{heading}.** {text}"]
    if figure.picture is None:
        return []
    picture = figure.picture
    image = picture.svg and f"![{escape_markdown(picture.alt)}]({publish('svg', picture.svg.encode())})"
    downloads = " · ".join(
        f"[{escape_markdown(figure.download_label(name))}]({publish(name.rpartition('.')[2], content)})"
        for name, content in figure.downloads.items()
    )
    return [
        paragraph
        for paragraph in (image, picture.linked_markdown(url_of).strip("\n"), downloads)
        if paragraph
    ]


def _publish(linker: Linker, number: int, ending: str, content: bytes) -> str:
    """Adds a file beside the note, and gives its URL.

    With `image_prefix` all files go in one folder, since Hugo and Jekyll rename or skip some folders.
    """
    words = re.findall("[a-z0-9]+", stem(linker.page).lower()[:50])
    name = "-".join(["chart", *words, page_tag(linker.page), f"{number}.{ending}"])
    prefix = image_prefix(linker.vault)
    place = posixpath.join(reserved(linker.vault).assets if prefix else posixpath.dirname(linker.page), name)
    linker.bundle.files[place] = content
    return f"{prefix.removesuffix('/')}/{place}" if prefix else href(linker.page, place)
