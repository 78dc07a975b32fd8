"""How much one block or page may ask for. `[limits]` in glass.toml raises each."""

from typing import NamedTuple

from glass.errors import BlockError


class Limits(NamedTuple):
    block_bytes: int = 10_000_000
    block_depth: int = 50
    expression_length: int = 10_000
    expression_depth: int = 50
    rows: int = 20_000_000
    text_bytes: int = 1_000_000_000
    marks: int = 50_000
    categories: int = 1_000
    series: int = 100
    nodes: int = 5_000
    links: int = 20_000
    map_points: int = 1_000_000
    url_bytes: int = 200_000_000
    url_seconds: int = 30
    sql_seconds: int = 60
    spec_seconds: int = 60
    pages: int = 1_000
    embeds: int = 1_000
    embed_bytes: int = 50_000_000

    def refusal(self, name: str, what: str, line: int | None = None) -> BlockError:
        """The error for `what` ("the join gives 30,000,000 rows"), which is past the limit `name`."""
        limit = f"past the limit of {getattr(self, name):,}"
        return BlockError(f"{what}, {limit} (to raise it, set `{name}` under [limits] in glass.toml)", line)

    def enforce(self, name: str, amount: float, what: str, line: int | None = None) -> None:
        """Refuse an `amount` past the limit `name`. In `what`, `{}` stands for the amount."""
        if amount > getattr(self, name):
            raise self.refusal(name, what.replace("{}", f"{amount:,.0f}"), line)
