import json
import traceback

import pytest
from databases import orders

from glass.errors import BlockError


@pytest.fixture
def ask(rows):
    """The rows for these keys of `data`. The connection `db` has its address in DB_URL."""

    def ask(settings="", files=None, **data):
        toml = f"{settings}\n{orders.SETTINGS}\n[connections.db]\nurl_env = 'DB_URL'\n"
        keys = "".join(f"\n  {key}: {json.dumps(value)}" for key, value in data.items())
        return rows(f"id: t\ndata:{keys}", {"glass.toml": toml} | (files or {}))

    return ask


@pytest.fixture
def refusal(ask):
    """The error, with all that a traceback would show as its `trace`."""

    def refusal(*arguments, **data):
        with pytest.raises(BlockError) as caught:
            ask(*arguments, **data)
        caught.value.trace = "".join(traceback.format_exception(caught.value))
        return caught.value

    return refusal


@pytest.fixture
def by_steps(rows):
    return lambda steps: rows(f"id: t\ndata: o.csv\ntransformations: {steps}", {"o.csv": orders.CSV})
