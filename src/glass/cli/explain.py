from typing import Any

import click

from glass.cli import options
from glass.cli.blocks import running
from glass.cli.messages import plural
from glass.errors import UsageError
from glass.vault import Vault
lazy from glass.cli.explanation import Explanation
lazy from glass.pipeline import refuse_failed


@click.command()
@options.one_block
@click.option(
    "--step", type=click.IntRange(0), metavar="N", help="Preview the rows after step N; 0 is as loaded."
)
@options.reading
def explain(
    note: str, choice: str | None, step: int | None, strict: bool, quiet: bool, **choices: Any
) -> None:
    """Show what each step of a block does to the rows."""
    with running(Vault(note, cache=False, **choices), choice, strict) as run:
        count = len(run.block.transformations)
        if step is not None and step > count:
            raise UsageError(f"the block has {plural(count, 'step')}; --step takes 0 to {count}")
        explanation = Explanation()
        # When a step fails, the rows that went into it are what one wants to see.
        try:
            for number, stage in enumerate(run.stages()):
                explanation.add(number, stage, is_previewed=step is None or number <= step)
            explanation.checks = run.checks(stage.table)
        finally:
            explanation.show()
        refuse_failed(explanation.checks)
