"""How much one block or page may ask for. `[limits]` in glass.toml raises each."""

from typing import Annotated, NamedTuple

from glass.errors import BlockError
from glass.validation.model import Between

Limit = Annotated[int, Between(1)]


class Limits(NamedTuple):
    block_bytes: Limit = 10_000_000
    block_depth: Limit = 50
    expression_length: Limit = 10_000
    expression_depth: Limit = 50
    rows: Limit = 20_000_000
    text_bytes: Limit = 1_000_000_000
    marks: Limit = 50_000
    categories: Limit = 1_000
    series: Limit = 100
    nodes: Limit = 5_000
    links: Limit = 20_000
    map_points: Limit = 1_000_000
    url_bytes: Limit = 200_000_000
    url_seconds: Limit = 30
    sql_seconds: Limit = 60
    spec_seconds: Limit = 60
    pages: Limit = 1_000
    embeds: Limit = 1_000
    embed_bytes: Limit = 50_000_000

    def refusal(self, name: str, what: str, line: int | None = None) -> BlockError:
        """The error for `what` ("the join gives 30,000,000 rows"), which is past the limit `name`."""
        limit = f"past the limit of {getattr(self, name):,}"
        return BlockError(f"{what}, {limit} (to raise it, set `{name}` under [limits] in glass.toml)", line)

    def enforce(self, name: str, amount: float, what: str, line: int | None = None) -> None:
        """Refuse an `amount` past the limit `name`. In `what`, `{}` stands for the amount."""
        if amount > getattr(self, name):
            raise self.refusal(name, what.replace("{}", f"{amount:,.0f}"), line)
