"""The benchmark of features leaves none out, and its blocks work."""

import re
from pathlib import Path

import pytest

from glass import render_note
from glass.block.data import SOURCE_KEYS
from glass.block.steps import STEPS
from glass.charts.kinds import KINDS


@pytest.fixture
def cases(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "benchmarks")
    import feature_cases

    return feature_cases


def test_every_source_step_and_kind_is_timed(cases):
    assert {re.search(r"data: \{(\w+)", case.block)[1] for case in cases.SOURCES.values()} == set(SOURCE_KEYS)
    assert STEPS.keys() - cases.STEPS.keys() == set()
    assert cases.KINDS.keys() == KINDS.keys()


@pytest.mark.slow
def test_the_timed_steps_and_kinds_work(cases, tmp_path):
    for block, _ in (*cases.STEPS.values(), *cases.KINDS.values()):
        rendered = render_note(cases.write_note(tmp_path / "vault", block, cases.SMALL, port=0))
        assert rendered.ok, rendered.diagnostics
