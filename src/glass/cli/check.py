from typing import Any

import click

from glass.cli import options
from glass.cli.messages import finish, progress_bar, show_report
from glass.site.build import SiteFormat, build
from glass.vault import Vault


@click.command()
@options.building
@options.reading
def check(path: str, format: SiteFormat, strict: bool, quiet: bool, **choices: Any) -> None:
    """Find every fault that render would, and write no site."""
    with Vault(path, **choices) as vault, progress_bar(quiet) as progress:
        report = build(vault, None, format, progress)
    show_report(report, None, quiet)
    finish(report.diagnostics, strict)
