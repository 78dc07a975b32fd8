"""Remembers answers together with what they were worked out from, so that only what changed is redone.

A *question* is a function of a vault and hashable arguments. While one runs, the questions it asks are
noted with a digest of their answers; it is run again only when one of those digests has changed.
"""

from glass.memo.engine import Memo, PortableAnswer
from glass.memo.questions import (
    answer_early,
    ask_together,
    derived,
    flattened,
    is_fresh,
    probe,
    product,
    resumable_product,
    times_worked_out,
)
from glass.memo.store import Store

__all__ = [
    "Memo",
    "PortableAnswer",
    "Store",
    "answer_early",
    "ask_together",
    "derived",
    "flattened",
    "is_fresh",
    "probe",
    "product",
    "resumable_product",
    "times_worked_out",
]
