"""The `glass` command. Each subcommand imports what is heavy only when it runs."""

import gc
import io
import sys
from typing import Any

import click

from glass.cli.check import check
from glass.cli.explain import explain
from glass.cli.export import export
from glass.cli.messages import show_error
from glass.cli.render import render
from glass.cli.schema import schema
from glass.cli.suggest import suggest
from glass.cli.watch import watch
from glass.errors import GlassError, UsageError, unexpected
from glass.tuning import tune_process
from glass.version import __version__


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except GlassError as error:
            show_error(error)
            context.exit(2 if isinstance(error, UsageError) else 1)
        except click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError:
            raise
        except Exception as error:
            show_error(GlassError(str(error) if isinstance(error, OSError) else unexpected(error)))
            context.exit(1)


@click.group(
    "glass",
    _Commands,
    commands=[render, watch, check, explain, export, suggest, schema],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="glass %(version)s")
def commands() -> None:
    """Turn the data-glass blocks in Markdown notes into charts."""


def main() -> None:
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        commands()
    finally:
        gc.freeze()
