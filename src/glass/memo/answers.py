"""The answers that a memo has: in memory, and through the store on disk."""

import threading
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache

from glass.memo.questions import QUESTIONS, QuestionKey, question_of
from glass.memo.store import Dependencies, Store, StorePart

ABSENT: Any = sentinel("ABSENT")

_MEMORY_FOR_PRODUCTS = 500_000_000
_HEAVIEST_COUNTED = 300_000_000
"""No product counts for more, so a table of any size stays in memory beside its figures and is read once."""
_SPARE_ANSWERS = 3
"""Kept for each question, so that undoing an edit finds the earlier answer still there."""


@dataclass(slots=True)
class Answer:
    key: QuestionKey
    """Dependents refer to this same tuple object, so that it is pickled only once."""
    digest: int
    needs: Dependencies | None
    """None for a probe, which depends on the outside world alone."""
    checked: int = 0
    """The last build in which it was known to hold."""
    value: Any = ABSENT
    """Absent until it is read from the store. Products' values are kept apart, where they can be dropped."""


class Answers:
    def __init__(self, store: Store | None) -> None:
        self._store = store
        self.by_key: dict[QuestionKey, Answer] = {}
        """Those that are loaded."""
        self._unloaded: set[StorePart] = {"flattened", "ordinary"}
        self._unstored: set[QuestionKey] = set()
        """Flattened questions whose new answers wait for `store_flattened`."""
        self._products: LRUCache[QuestionKey, tuple[int, int, Any]] = LRUCache(
            _MEMORY_FOR_PRODUCTS, getsizeof=lambda entry: min(entry[0], _HEAVIEST_COUNTED)
        )
        """Each value after its weight and its answer's digest."""
        self._lock = threading.Lock()
        self._most_used: Counter[str] = Counter()
        self._count_when_pruned = 0

    def find(self, key: QuestionKey) -> Answer | None:
        """Loads the question's part of the store when that is first needed."""
        if self._unloaded and (part := _part_of(key)) in self._unloaded:
            self._load(part)
        return self.by_key.get(key)

    def add(self, answer: Answer, value: Any) -> None:
        assert answer.needs is not None
        key, kind = answer.key, question_of(answer.key).kind
        self._keep(answer, value)
        self.by_key[key] = answer
        if kind == "flattened":
            self._unstored.add(key)
        elif kind != "scratch" and self._store:
            self._store.put("ordinary", key, answer.digest, answer.needs, value)

    def value_of(self, answer: Answer) -> Any:
        """`ABSENT` if neither memory nor the store has it any more."""
        if answer.value is not ABSENT:
            return answer.value
        with self._lock:
            entry = self._products.get(answer.key)
        if entry and entry[1] == answer.digest:
            return entry[2]
        value = self._store.value(answer.key, answer.digest, ABSENT) if self._store else ABSENT
        if value is not ABSENT:
            self._keep(answer, value)
        return value

    def probes_beneath(self, needs: Dependencies) -> Dependencies:
        """The probes that these dependencies rest on, directly or through other answers."""
        probes, seen, level = {}, set(needs), set(needs)
        while level:
            below: set[QuestionKey] = set()
            for answer in filter(None, map(self.by_key.get, level)):
                if answer.needs is None:
                    probes[answer.key] = answer.digest
                else:
                    below.update(answer.needs)
            level = below - seen
            seen |= level
        return probes

    def store_flattened(self, build: int) -> None:
        """Stores the new flattened answers that hold in this build. It walks all that they rest on."""
        for answer in filter(None, map(self.by_key.get, self._unstored)):
            if self._store and answer.checked == build:
                probes = self.probes_beneath(answer.needs or {})
                self._store.put("flattened", answer.key, answer.digest, probes, answer.value)
        self._unstored.clear()

    def prune(self, build: int) -> None:
        """Call it after a build that has asked for, or checked, every answer that it rests on."""
        if len(self.by_key) == self._count_when_pruned:
            return
        idle = [key for key, answer in self.by_key.items() if answer.checked != build]
        for key in idle if len(idle) > max(1000, len(self.by_key) // 2) else self._superseded(build):
            del self.by_key[key]
            with self._lock:
                self._products.pop(key, None)
            if self._store:
                self._store.forget(_part_of(key) or "ordinary", key)
        self._count_when_pruned = len(self.by_key)

    def _superseded(self, build: int) -> list[QuestionKey]:
        """The oldest answers of each question that has more of them than any one build has used.

        A block's text is among the arguments of its questions, so each save of it adds answers.
        """
        if build == 1:
            return []
        used: dict[str, list[Answer]] = defaultdict(list)
        for answer in self.by_key.values():
            if answer.checked:
                used[answer.key[0]].append(answer)
        superseded = []
        for name, answers in used.items():
            used_now = sum(answer.checked == build for answer in answers)
            self._most_used[name] = max(self._most_used[name], used_now)
            answers.sort(key=lambda answer: answer.checked, reverse=True)
            superseded += [answer.key for answer in answers[self._most_used[name] + _SPARE_ANSWERS :]]
        return superseded

    def _load(self, part: StorePart) -> None:
        with self._lock:
            if part in self._unloaded and self._store:
                for key, (digest, needs, _) in self._store.entries(part).items():
                    self.by_key[key] = Answer(key, digest, needs)
            self._unloaded.discard(part)

    def _keep(self, answer: Answer, value: Any) -> None:
        if weigh := QUESTIONS[answer.key[0]].weigh:
            entry = weigh(value), answer.digest, value
            with self._lock:
                self._products[answer.key] = entry
        else:
            answer.value = value


def _part_of(key: QuestionKey) -> StorePart | None:
    """None for a probe, which is never stored."""
    kind = QUESTIONS[key[0]].kind if key[0] in QUESTIONS else None
    return None if kind == "probe" else "flattened" if kind == "flattened" else "ordinary"
