import json

import click


@click.command()
def schema() -> None:
    """Print the JSON Schema of a block, for editors."""
    from glass.block.schema import block_schema
    from glass.charts.kinds import KINDS

    click.echo(json.dumps(block_schema({name: kind.settings for name, kind in KINDS.items()}), indent=2))
