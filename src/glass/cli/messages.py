"""What the commands print on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
lazy from rich.console import Console
lazy from rich.progress import Progress

from glass.errors import Diagnostic, GlassError
from glass.site.build import Report
from glass.vault.vault import shown


def show(diagnostics: Iterable[Diagnostic]) -> None:
    for path, line, severity, message in diagnostics:
        label = click.style(severity, fg="red" if severity == "error" else "yellow", bold=True)
        click.echo(f"{printable(path)}:{line}: {label}: {printable(message)}", err=True)


def show_error(error: GlassError) -> None:
    if error.path:
        show([Diagnostic(shown(Path(error.path)), error.line or 1, "error", error.message)])
    else:
        click.echo(
            f"glass: {click.style('error', fg='red', bold=True)}: {printable(error.message)}", err=True
        )


def show_report(report: Report, folder: Path | None, quiet: bool) -> None:
    show(report.diagnostics)
    if quiet:
        return
    counts = f"{plural(report.notes, 'note')}, {plural(report.charts, 'chart')}"
    work = f"{plural(report.redrawn, 'block')} run"
    if folder:
        work += f", {plural(len(report.changed), 'file')} changed"
    faults = "".join(f", {plural(n, kind)}" for kind in ("error", "warning") if (n := report.count(kind)))
    done = f"Built {counts} into {shown(folder)}" if folder else f"Checked {counts}"
    click.echo(f"{done} in {report.seconds:.2f} s ({work}){faults}", err=True)


def finish(diagnostics: Iterable[Diagnostic], strict: bool) -> None:
    if any(strict or diagnostic.severity == "error" for diagnostic in diagnostics):
        click.get_current_context().exit(1)


@contextmanager
def progress_bar(quiet: bool) -> Iterator[Callable[[int, int], None]]:
    if quiet or not sys.stderr.isatty():
        yield lambda done, total: None
        return
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Rendering", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """Keeps a file's name or a cell from sending commands to the terminal."""
    return "".join(
        character if character >= " " and not "\x7f" <= character <= "\x9f" else " " for character in text
    )
