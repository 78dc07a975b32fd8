from pathlib import Path

from glass.expressions.library import METHODS
from glass.expressions.maths import CONSTANTS, FUNCTIONS


def test_every_function_and_method_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "expressions.md").read_text("utf-8")
    spellings = [*(f".{name}(" for name in METHODS), *(f"`{name}(" for name in FUNCTIONS), *CONSTANTS]
    assert [spelling for spelling in spellings if spelling not in manual] == []
