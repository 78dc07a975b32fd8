import json

import click

lazy from glass.block.schema import block_schema
lazy from glass.charts.kinds import KINDS


@click.command()
def schema() -> None:
    """Print the JSON Schema of a block, for editors."""
    click.echo(json.dumps(block_schema({name: kind.settings for name, kind in KINDS.items()}), indent=2))
