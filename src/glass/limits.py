"""How much one block or page may ask for. `[limits]` in glass.toml raises each."""

from typing import Annotated, NamedTuple

from glass.errors import BlockError
from glass.validation.model import Between

_Positive = Annotated[int, Between(1)]


class Limits(NamedTuple):
    block_bytes: _Positive = 10_000_000
    block_depth: _Positive = 50
    expression_length: _Positive = 10_000
    expression_depth: _Positive = 50
    rows: _Positive = 20_000_000
    text_bytes: _Positive = 1_000_000_000
    marks: _Positive = 50_000
    categories: _Positive = 1_000
    series: _Positive = 100
    nodes: _Positive = 5_000
    links: _Positive = 20_000
    map_points: _Positive = 1_000_000
    url_bytes: _Positive = 200_000_000
    url_seconds: _Positive = 30
    sql_seconds: _Positive = 60
    spec_seconds: _Positive = 60
    pages: _Positive = 1_000
    embeds: _Positive = 1_000
    embed_bytes: _Positive = 50_000_000

    def refusal(self, name: str, what: str, line: int | None = None) -> BlockError:
        """The error for `what` ("the join gives 30,000,000 rows"), which is past the limit `name`."""
        limit = f"past the limit of {getattr(self, name):,}"
        return BlockError(f"{what}, {limit} (to raise it, set `{name}` under [limits] in glass.toml)", line)

    def enforce(self, name: str, amount: float, what: str, line: int | None = None) -> None:
        """Refuse an `amount` past the limit `name`. In `what`, `{}` stands for the amount."""
        if amount > getattr(self, name):
            raise self.refusal(name, what.replace("{}", f"{amount:,.0f}"), line)
