import os
import sys
from pathlib import Path
from typing import Any

import click

from glass.atomic import replacing
from glass.cli import options
from glass.cli.blocks import chosen_fence, running
from glass.cli.messages import plural
from glass.errors import BlockError, GlassError, UsageError
from glass.render import context_in_note, start_engine
from glass.values import with_values_in_words
from glass.vault import Vault
from glass.vault.files import files_behind
from glass.vault.names import is_note
from glass.vault.settings import FILE_NAME
lazy from glass.charts import drawing
lazy from glass.exports import write_rows

_ROWS = ("csv", "json", "parquet", "xlsx")
_PICTURES = ("svg", "png", "pdf", "vega-lite")
_BINARY = ("parquet", "xlsx", "png", "pdf")
_ENDINGS = {".vl.json": "vega-lite", ".vl": "vega-lite"} | {f".{name}": name for name in _ROWS + _PICTURES}


@click.command()
@options.one_block
@click.option("-o", "--output", metavar="FILE", help="Where to write. [default: standard output]")
@click.option("--format", type=click.Choice(_ROWS + _PICTURES), help="[default: by FILE's ending, or csv]")
@click.option("--sheet", metavar="NAME", help="The sheet's name in an xlsx file.")
@options.theme
@options.reading
def export(
    note: str,
    choice: str | None,
    output: str | None,
    format: Any,
    sheet: str | None,
    strict: bool,
    quiet: bool,
    **choices: Any,
) -> None:
    """Write a block's final rows, or its picture."""
    destination = Path(output) if output and output != "-" else None
    format = format or (_format_of(destination) if destination else "csv")
    if sheet is not None and format != "xlsx":
        raise UsageError("--sheet names a sheet of an xlsx file; add -o FILE.xlsx")
    if destination is None and format in _BINARY and sys.stdout.isatty():
        raise UsageError(f"{format} is not for a terminal; add -o FILE.{format}")
    vault = Vault(note, cache=False, **choices)
    if format in _PICTURES:
        start_engine(vault)
    with vault.memo.probes_taken() as probes, running(vault, choice, strict) as run:
        table = run.rows()
        if format in _ROWS:
            content = write_rows(table, format, sheet)
        elif run.block.type is None:
            raise BlockError("this block is a dataset, with no picture; give it a `type`, or export its rows")
        else:
            text = chosen_fence(vault, choice).text
            run.block = with_values_in_words(run, text, table)
            content = drawing.export(context_in_note(run, text, table, "html", in_page=False), format)
    if destination is None:
        click.echo(content, nl=False)
        return
    _save(content, destination, [vault.root / path for path in (FILE_NAME, *files_behind(probes))])
    if not quiet:
        what = plural(len(table), "row") if format in _ROWS else "the chart"
        click.echo(f"Wrote {what} to {destination}", err=True)


def _format_of(path: Path) -> str:
    for ending, format in _ENDINGS.items():
        if path.name.lower().endswith(ending):
            return format
    raise UsageError(f"'{path.name}' does not tell the format; add --format {'|'.join(_ROWS + _PICTURES)}")


def _save(content: bytes, destination: Path, inputs: list[Path]) -> None:
    real = Path(os.path.realpath(destination))
    try:
        if real.exists() and any(path.exists() and real.samefile(path) for path in inputs):
            raise GlassError(f"'{destination}' is one of this block's own inputs; export to another file")
        if real.exists() and is_note(real.name):
            raise GlassError(
                f"'{destination}' is a note, and glass never writes to notes; export to another file"
            )
        if destination.exists() and not destination.is_file():
            destination.write_bytes(content)  # A pipe or a device must be written to, not replaced.
            return
        real.parent.mkdir(parents=True, exist_ok=True)
        with replacing(real, real.parent) as temporary:
            temporary.write_bytes(content)
            if real.exists():
                temporary.chmod(real.stat().st_mode)
    except OSError as error:
        raise GlassError(f"cannot write '{destination}': {error.strerror}") from None
