"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click


def _variables(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"write NAME=VALUE, not '{pair}'")
    return {name.strip(): value for name, _, value in (pair.partition("=") for pair in pairs)}


def _together[Command: Callable[..., Any]](*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


theme = click.option("--theme", metavar="NAME", help="A built-in theme, or the path of your own.")

reading = _together(
    click.option(
        "--var", "variables", metavar="NAME=VALUE", multiple=True, callback=_variables, help="Set ${NAME}."
    ),
    click.option("--root", metavar="DIR", help="The folder that data may come from."),
    click.option("--strict", is_flag=True, help="Fail on warnings too."),
    click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors."),
)

building = _together(
    click.argument("path"),
    click.option(
        "--format",
        type=click.Choice(["html", "markdown"]),
        default="html",
        help="Pages, or a copy of the notes.",
    ),
    theme,
    click.option(
        "-j", "--jobs", type=click.IntRange(1, 256), metavar="N", help="Cores to use. [default: all]"
    ),
    click.option(
        "--no-cache", "cache", flag_value=False, default=True, help="Neither read nor write the cache."
    ),
    click.option("--cache-dir", metavar="DIR", help="Where the cache is kept. [default: $GLASS_CACHE_DIR]"),
)

output = click.option("-o", "--output", metavar="DIR", help="Where the site goes. [default: site]")

one_block = _together(
    click.argument("note"),
    click.option("-b", "--block", "choice", metavar="B", help="The block's number, from 1, or its id."),
)
