"""`file`: a data file, a table in a note, a folder of Parquet files, or all that a glob matches."""

import posixpath
import re
from dataclasses import replace
from functools import partial

import pyarrow as pa

from glass.block.data import Data
from glass.block.section import Text
from glass.errors import BlockError, nearest, quoted
from glass.memo import product
from glass.sources.context import SourceContext
from glass.sources.formats import read_content
from glass.sources.formats.content import Content
from glass.sources.formats.markdown import read_markdown
from glass.sources.options import SourceOptions
from glass.sources.partitions import is_part, parts_among, with_partition_columns
from glass.sources.privacy import permitted, refuse_swept_up
from glass.sources.reading import LoadedTable
from glass.syntax.references import unwrap
from glass.table import Table
from glass.table.raw import RawTable, stack
from glass.vault import Vault, names
from glass.vault.files import read_chunks, readable_content
from glass.vault.in_place import DATABASE_ENDINGS, database_format
from glass.vault.tables import table_at
from glass.vault.workers import leave_to_main
lazy from glass.sources.databases import load_files

_LARGE_BYTES = 10_000_000


def load(data: Data, context: SourceContext) -> Table:
    assert data.file is not None
    reference = data.file.strip()
    if paths := _parts(reference, context):
        anchor, data = "", replace(data, file=Text(f"{reference.rstrip('/')}/*"))
    else:
        paths, anchor = _find(reference, context)
    if all(map(names.is_note, paths)):
        paths = permitted(paths, data, context)
    else:
        refuse_swept_up(paths, data, context)
    if _is_for_engine(paths, data, context):
        return load_files(paths, data, context)
    return _table(context.vault, paths, anchor, SourceOptions.of(data, context)).reported(data, context)


def _is_for_engine(paths: tuple[str, ...], data: Data, context: SourceContext) -> bool:
    if data.query is not None or paths[0].lower().endswith(DATABASE_ENDINGS):
        return True
    # A database may have any ending, so `table` is a reason to look at the file's first bytes.
    return data.table is not None and bool(database_format(context.vault, paths[0]))


def _parts(reference: str, context: SourceContext) -> tuple[str, ...]:
    """The Parquet files in a folder, if that is what the reference names."""
    if re.search(r"[*?\[#]", reference) or names.find_file(context.vault, context.note, reference):
        return ()
    found = names.matching(context.vault, context.note, f"{reference}/**")
    if any("/_delta_log/" in path for path in found):
        problem = f"{quoted(reference, 200)} is a Delta table, whose folder also holds rows that were removed"
        raise BlockError(f"{problem}; export it as Parquet, or query it through Spark")
    return parts_among(found)


def _find(reference: str, context: SourceContext) -> tuple[tuple[str, ...], str]:
    """The paths that a reference names and, for notes, the heading or block id to look under."""
    vault, note = context.vault, context.note
    target, wikilink = unwrap(reference)
    name, has_anchor, anchor = target.partition("#")
    if has_anchor and (found := names.find_note(vault, note, name, wikilink)):
        return (found,), anchor.strip()
    if found := names.find_file(vault, note, reference):
        return (found,), ""
    if not wikilink and re.search(r"[*?\[]", reference) and not re.match("https?://", reference):
        if names.is_note(name):
            matches = names.matching(vault, note, name)
        else:
            # Excel keeps a lock file beside each open workbook.
            matches = tuple(
                path
                for path in names.matching(vault, note, reference)
                if not names.is_note(path) and not posixpath.basename(path).startswith("~$")
            )
        if not matches:
            raise BlockError(f"no file matches {quoted(reference, 200)}, beside the note or from the root")
        return matches, anchor.strip() if names.is_note(name) else ""
    if name.strip() and not wikilink and names.matching(vault, note, f"{name}/*"):
        example = quoted(f"{name.rstrip('/')}/*.csv", 200)
        raise BlockError(
            f"{quoted(name, 200)} is a folder with no Parquet files; give a glob such as {example}"
        )
    raise BlockError(not_found(name.strip(), is_note=bool(has_anchor) or names.is_note(name), vault=vault))


def not_found(name: str, is_note: bool, vault: Vault) -> str:
    if is_note:
        return f"there is no note {quoted(name, 200)}; give its name as in a wikilink"
    if re.match("https?://", name):
        return "`file` is for the files among the notes; use `url` for a web address"
    files = names.public_files(vault)
    by_name = {posixpath.basename(path): path for path in reversed(files)}
    namesake = nearest(posixpath.basename(name), by_name)
    similar = by_name[namesake] if namesake else nearest(name, files)
    hint = f"did you mean {quoted(similar, 200)}?" if similar else "give its path from the note or the root"
    return f"there is no file {quoted(name, 200)}; {hint}"


@product(weigh=LoadedTable.weight, on_disk=False)
def _table(vault: Vault, paths: tuple[str, ...], anchor: str, options: SourceOptions) -> LoadedTable:
    if sum(readable_content(vault, path).size for path in paths if not names.is_note(path)) > _LARGE_BYTES:
        leave_to_main()
    # The files are stacked before they are typed, so one can settle another's date order or decimal mark.
    reading = LoadedTable.of(stack([_read(vault, path, anchor, options) for path in paths]), options)
    if reading.weight() > _LARGE_BYTES:
        # The untyped cells were freed in pieces that are too small for the steps' long arrays.
        pa.default_memory_pool().release_unused()
    return reading


def _read(vault: Vault, path: str, anchor: str, options: SourceOptions) -> RawTable:
    if names.is_note(path):
        return read_markdown(table_at(vault, path, anchor), path)
    content = Content(readable_content(vault, path).size, partial(read_chunks, vault, path))
    try:
        raw = read_content(content, path, posixpath.splitext(path)[1], options)
    except BlockError:
        # If the file changed meanwhile, that is the real cause. Reading to its end raises that error.
        for _ in content.chunks():
            pass
        raise
    return with_partition_columns(raw, path) if is_part(path) else raw
