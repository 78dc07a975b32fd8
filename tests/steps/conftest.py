import pytest

from glass.errors import BlockError


@pytest.fixture
def block():
    def block(*steps):
        return "id: t\ndata: {file: data.csv}\ntransformations:\n" + "\n".join(f"- {step}" for step in steps)

    return block


@pytest.fixture
def after(rows, block):
    """The rows of a CSV after some steps. The first step is on line 4."""
    return lambda csv, *steps, files=None: rows(block(*steps), {"data.csv": csv} | (files or {}))


@pytest.fixture
def refusal(after):
    """The line and message of the error that some steps give."""

    def refusal(*arguments, **options):
        with pytest.raises(BlockError) as raised:
            after(*arguments, **options)
        return f"{raised.value.line}: {raised.value.message}"

    return refusal
