"""`--format markdown`: a note as it was written, with each block turned into an image link or a table."""

import posixpath
import re
from codecs import BOM_UTF8
from functools import partial

from markdown_it.token import Token

from glass.figure import Figure, download_label
from glass.render import render_figure
from glass.site.addresses import href, inside
from glass.site.linker import Linker
from glass.site.part import Part
from glass.syntax.anchors import slug
from glass.syntax.fences import is_block
from glass.syntax.parser import inline_tokens
from glass.vault import Vault
from glass.vault.files import digest_of, read_bytes
from glass.vault.names import stem
from glass.vault.outline import reference_in
from glass.vault.source import read_source
from glass.vault.vault import image_prefix

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_COMMENT = re.compile(r"%%.*?%%|<!--.*?-->", re.DOTALL)


def markdown_copy(vault: Vault, note: str) -> Part:
    part, source, address = Part(), read_source(vault, note), inside(vault, note)
    linker = Linker(vault, address, part)
    for token in (*source.tokens, *inline_tokens(source.tokens)):
        if reference := reference_in(token):
            linker.follow(reference, note, source.line_of(token))
        elif token.type.startswith("html_"):
            linker.relink(token.content, note, source.line_of(token))

    lines = _LINE.findall(source.body)
    blocks = sorted(filter(is_block, source.tokens), key=source.line_of)
    for number, token in reversed(list(enumerate(blocks, 1))):
        figure = render_figure(vault, note, token.content, "markdown")
        part.diagnostics += figure.diagnostics(note, source.line_of(token))
        part.charts += figure.picture is not None
        _replace(lines, token, _paragraphs(figure, partial(_publish, linker, note, number)))
    mark = BOM_UTF8 if read_bytes(vault, note).startswith(BOM_UTF8) else b""
    part.files[address] = mark + (_COMMENT.sub("", source.head) + "".join(lines)).encode()
    return part


def _publish(linker: Linker, note: str, number: int, ending: str, content: bytes) -> str:
    """Put a file beside the note. Its name never starts with `_`, which Jekyll would skip."""
    mark = digest_of(ascii(linker.page).encode())[:6]
    name = f"chart-{slug(stem(note))[:50]}-{mark}-{number}.{ending}"
    place = posixpath.join(posixpath.dirname(linker.page), name)
    linker.part.files[place] = content
    prefix = image_prefix(linker.vault)
    return f"{prefix.removesuffix('/')}/{href('', place)}" if prefix else href(linker.page, place)


def _paragraphs(figure: Figure, publish: "partial[str]") -> list[str]:
    if figure.error:
        return [f"**This chart could not be drawn:** {_escape(figure.error)}"]
    if figure.picture is None:
        return []
    picture = figure.picture
    image = picture.svg and f"![{_escape(picture.alt)}]({publish('svg', picture.svg.encode())})"
    downloads = " · ".join(
        f"[{download_label(name)}]({publish(name.rpartition('.')[2], content)})"
        for name, content in figure.downloads.items()
    )
    return [paragraph for paragraph in (image, picture.markdown.strip("\n"), downloads) if paragraph]


def _replace(lines: list[str], fence: Token, paragraphs: list[str]) -> None:
    """Put the paragraphs in the fence's place, inside the same lists and quotes."""
    assert fence.map
    start, end = fence.map
    first_prefix = lines[start][: lines[start].index(fence.markup)]
    prefix = re.sub(r"[^>\s]", " ", first_prefix)
    line_end = lines[start][len(lines[start].rstrip("\r\n")) :] or "\n"
    new = "\n\n".join(paragraphs).split("\n")
    # A fence needs no blank line around it, but a table does, and `---` would make an image a heading.
    is_one_line = len(new) == 1
    before = lines[start - 1].strip(" \t\r\n>") if start and prefix == first_prefix else ""
    after = lines[end].strip(" \t\r\n>") if end < len(lines) else ""
    if before and not is_one_line:
        new.insert(0, "")
    if after and paragraphs and (not is_one_line or re.fullmatch("-+|=+", after)):
        new.append("")
    written = [
        ((prefix if index else first_prefix) + line).rstrip() + line_end for index, line in enumerate(new)
    ]
    if not lines[end - 1].endswith(("\r", "\n")):
        written[-1] = written[-1].removesuffix(line_end)
    lines[start:end] = written


def _escape(text: str) -> str:
    """Braces too, which are template code to Hugo and Jekyll."""
    return re.sub(r"[\\`*_{}\[\]<>|$&~%=#]", r"\\\g<0>", " ".join(text.split()))
