import os
from pathlib import Path
from typing import Any

import click

from glass.cli.messages import plural, printable, show
from glass.errors import BlockError, Diagnostic, GlassError, Severity, UsageError
from glass.render import start_engine
from glass.vault import Vault
from glass.vault.vault import shown
lazy from glass.suggestions import suggest_blocks, with_tables
lazy from glass.suggestions.sources import sources_in

_MOST_SOURCES = 10
_BLOCKS_FOR_ONE_SOURCE = 4
_BLOCKS_FOR_EACH_OF_MANY = 2


@click.command()
@click.argument("path", metavar="FILE_OR_FOLDER")
@click.option("--root", metavar="DIR", help="The folder that the blocks' paths start from.")
@click.option("-q", "--quiet", is_flag=True, help="Print only the blocks, warnings and errors.")
def suggest(path: str, root: str | None, quiet: bool) -> None:
    """Print a few blocks that suit some data, ready to paste."""
    if not os.path.exists(path):
        raise UsageError(f"there is no file or folder '{path}'")
    is_folder = os.path.isdir(path)
    vault = Vault(path if is_folder else Path(path).parent, root=root, cache=False)
    start_engine(vault)
    file = f"{vault.target}/{Path(path).name}".lstrip("/")
    sources: list[dict[str, Any]] = []
    faults, printed = [], 0
    for data in sources_in(vault, vault.target) if is_folder else [{"file": file}]:
        try:
            sources += with_tables(vault, data)
        except BlockError as error:
            faults.append(_diagnostic(vault, data, "error", error.message))
    for data in sources[:_MOST_SOURCES]:
        try:
            blocks, warnings = suggest_blocks(
                vault, data, _BLOCKS_FOR_EACH_OF_MANY if sources[1:] else _BLOCKS_FOR_ONE_SOURCE
            )
        except BlockError as error:
            faults.append(_diagnostic(vault, data, "error", error.message))
            continue
        faults += [_diagnostic(vault, data, "warning", message) for message in warnings]
        printed += len(blocks)
        for text in blocks:
            click.echo(f"```data-glass\n{text}```\n")
    # Among many files, one that holds no rows, such as a program's settings, is no failure.
    show(fault._replace(severity="warning") if printed else fault for fault in faults)
    if not printed:
        if all(fault.severity == "warning" for fault in faults):
            raise GlassError(
                f"found nothing to chart in '{path}'; name a data file, or a folder that has some"
            )
        click.get_current_context().exit(1)
    if not quiet:
        click.echo(printable(_summary(vault, printed, len(sources[_MOST_SOURCES:]))), err=True)


def _diagnostic(vault: Vault, data: dict[str, Any], severity: Severity, message: str) -> Diagnostic:
    where = f"table '{data['table']}': " if "table" in data else ""
    return Diagnostic(vault.shown(data.get("file") or data["notes"]), 1, severity, where + message)


def _summary(vault: Vault, blocks: int, passed_over: int) -> str:
    more = f" For {plural(passed_over, 'more source')}, name a file." if passed_over else ""
    start = f"with paths from '{shown(vault.root)}' (--root changes that)"
    return f"Suggested {plural(blocks, 'block')}, {start}.{more}"
