"""Sphinx publishes each page's source. Blocks with inline data are taken out of that copy."""

from collections.abc import Iterable
from pathlib import Path

from sphinx.application import Sphinx

# How far a block within a directive may stand from the line that MyST gives for it.
_SLACK = 3


def remove_inline_data(app: Sphinx, docname: str, blocks: Iterable[tuple[str, int]]) -> None:
    """`blocks` gives the text and line of each block in the document's own file."""
    source, ending = Path(app.env.doc2path(docname)), app.config.html_sourcelink_suffix
    copy = app.outdir / "_sources" / (docname + source.suffix + ("" if source.suffix == ending else ending))
    with_data = [(text.splitlines(), line) for text, line in blocks if "source" in text]
    if not with_data or not copy.is_file():
        return
    lines = source.read_text(app.config.source_encoding).splitlines(keepends=True)
    for written, line in with_data:
        contents = set(map(_content, written)) - {""}
        for index in range(max(line - _SLACK, 0), min(line + len(written) + _SLACK, len(lines))):
            if _content(lines[index]) in contents:
                lines[index] = ""
    copy.write_text("".join(lines), "utf-8")


def _content(line: str) -> str:
    return line.strip(" \t\r\n>")
