from typing import Any

import click

from glass.cli import options
from glass.cli.messages import finish, progress_bar, show_report
from glass.site.build import SiteFormat, build
from glass.site.output import output_folder
from glass.vault import Vault


@click.command()
@options.output
@options.building
@options.reading
def render(
    path: str, output: str | None, format: SiteFormat, strict: bool, quiet: bool, **choices: Any
) -> None:
    """Build a folder of notes, or one note, into a site."""
    with Vault(path, **choices) as vault, progress_bar(quiet) as progress:
        folder = output_folder(vault, output, format)
        report = build(vault, folder, format, progress)
    show_report(report, folder, quiet)
    finish(report.diagnostics, strict)
