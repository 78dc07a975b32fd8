"""Decides which answers still hold, and works out the others."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal, NamedTuple

from cachetools import LRUCache
from xxhash import xxh3_64_intdigest

from glass.errors import GlassError
from glass.memo.claims import Claims
from glass.memo.store import Dependencies, QuestionKey, Store

QuestionKind = Literal["probe", "derived", "product", "scratch"]
_MEMORY_FOR_PRODUCTS = 500_000_000
_HEAVIEST_COUNTED = 300_000_000
"""One table of any size stays beside the figures that are drawn from it, and is read once."""
_SPARE_ANSWERS = 3
"""For each question, so that undoing an edit, or mending a typo, finds its answer still there."""
_ABSENT: Any = object()


class Question(NamedTuple):
    function: Callable[..., Any]
    kind: QuestionKind
    weigh: Callable[[Any], int] | None


QUESTIONS: dict[str, Question] = {}
_needs: ContextVar[Dependencies | None] = ContextVar("needs", default=None)


@dataclass(slots=True)
class Answer:
    key: QuestionKey
    """Dependents refer to this same tuple object, so that it is pickled only once."""
    digest: int
    needs: Dependencies | None
    """None for a probe, which has to be taken again to know."""
    checked: int = 0
    """The last build in which it was known to hold."""
    value: Any = _ABSENT
    """Absent until it is read from the store. Products are kept apart, where they can be dropped."""


class PortableAnswer(NamedTuple):
    """An answer on its way to another process."""

    key: QuestionKey
    digest: int
    needs: Dependencies
    value: Any


class Memo:
    """Safe to ask from many threads; each question is worked out by one of them."""

    def __init__(self, subject: object, store: Store | None) -> None:
        self._subject = subject
        self._store = store
        self._build = 1
        self._records: list[PortableAnswer] | None = None
        self.worked_out: set[QuestionKey] = set()
        """The products that were made anew in this build."""
        self.is_outdated = False
        """Set by a question that saw the outside world change during this build."""
        self._most_used: Counter[str] = Counter()
        entries = store.entries() if store else {}
        self._answers = {key: Answer(key, digest, needs) for key, (digest, needs, _) in entries.items()}
        self._count_when_pruned = 0
        self._products: LRUCache[QuestionKey, tuple[int, int, Any]] = LRUCache(
            _MEMORY_FOR_PRODUCTS, getsizeof=lambda entry: min(entry[0], _HEAVIEST_COUNTED)
        )
        self._products_lock = threading.Lock()
        self._claims = Claims()

    def refresh(self) -> None:
        """Begin another build: the outside world may have changed."""
        self._build += 1
        self.worked_out.clear()
        self.is_outdated = False

    def save(self, is_complete: bool = False) -> None:
        """Write new answers to the store. After a complete build, those it had no use for may go."""
        if is_complete and len(self._answers) != self._count_when_pruned:
            idle = [key for key, answer in self._answers.items() if answer.checked != self._build]
            self._forget(idle if len(idle) > max(1000, len(self._answers) // 2) else self._superseded())
            self._count_when_pruned = len(self._answers)
        if self._store:
            self._store.commit()

    def ask(self, key: QuestionKey) -> Any:
        answer, value = self._answer_and_value(key)
        if (needs := _needs.get()) is not None:
            # An answer that is never stored cannot be checked later, so its asker inherits its dependencies.
            is_scratch = QUESTIONS[key[0]].kind == "scratch"
            needs.update((answer.needs or {}) if is_scratch else {answer.key: answer.digest})
        return value

    @contextmanager
    def probes_taken(self) -> Iterator[set[QuestionKey]]:
        """On leaving, the set holds every probe that the answers given meanwhile rest on."""
        probes: set[QuestionKey] = set()
        with _noting() as needs:
            yield probes
        waiting, seen = list(needs), set(needs)
        for key in waiting:
            answer = self._answers.get(key)
            if answer and answer.needs is None:
                probes.add(key)
            elif answer and answer.needs:
                waiting += [need for need in answer.needs if need not in seen]
                seen.update(answer.needs)

    @contextmanager
    def recording(self) -> Iterator[list[PortableAnswer]]:
        """Collects the answers that are worked out meanwhile and could be stored."""
        self._records = []
        try:
            yield self._records
        finally:
            self._records = None

    def known(self) -> list[PortableAnswer]:
        """The small answers that hold in this build, without what they need."""
        found = (
            PortableAnswer(key, answer.digest, {}, self._recall(key, answer))
            for key, answer in list(self._answers.items())
            if answer.checked == self._build and key[0] in QUESTIONS and QUESTIONS[key[0]].kind == "derived"
        )
        return [record for record in found if record.value is not _ABSENT]

    def adopt(self, records: list[PortableAnswer], is_checked: bool = False) -> None:
        """Take another process's answers. Unless they are checked, they are trusted as the store's are."""
        for key, digest, needs, value in records:
            own = self._answers.get(key)
            if not own or own.checked != self._build:
                self._remember(key, Answer(key, digest, needs, self._build if is_checked else 0), value)

    def fresh_answer(self, key: QuestionKey) -> Answer | None:
        answer = self._answers.get(key)
        if answer is None or answer.checked == self._build:
            return answer
        if answer.needs is None:
            return None
        # In the order asked: once one differs, the later ones may no longer be worth asking.
        for need, digest in answer.needs.items():
            present = self._answers.get(need)
            if present is None or present.checked != self._build:
                present = self.fresh_answer(need) or self._ask_again(need)
            if present is None or present.digest != digest:
                return None
        answer.checked = self._build
        return answer

    def _superseded(self) -> list[QuestionKey]:
        """The oldest answers of a question that has more than any one build has used.

        A block's text is among the arguments of its questions, so each save of it adds answers.
        """
        if self._build == 1:
            return []
        used: dict[str, list[tuple[int, QuestionKey]]] = defaultdict(list)
        for key, answer in self._answers.items():
            if answer.checked:
                used[key[0]].append((answer.checked, key))
        superseded = []
        for name, answers in used.items():
            used_now = sum(checked == self._build for checked, _ in answers)
            self._most_used[name] = max(self._most_used[name], used_now)
            answers.sort(key=lambda answer: answer[0], reverse=True)
            superseded += [key for _, key in answers[self._most_used[name] + _SPARE_ANSWERS :]]
        return superseded

    def _forget(self, keys: list[QuestionKey]) -> None:
        for key in keys:
            del self._answers[key]
            with self._products_lock:
                self._products.pop(key, None)
        if self._store and keys:
            self._store.forget(keys)

    def _ask_again(self, key: QuestionKey) -> Answer | None:
        question = QUESTIONS.get(key[0])
        if question and question.kind == "probe":
            return self._answer_and_value(key)[0]
        if question and question.kind == "derived":
            with suppress(GlassError), _noting():
                return self._answer_and_value(key)[0]
        return None

    def _answer_and_value(self, key: QuestionKey) -> tuple[Answer, Any]:
        answer = self._answers.get(key)
        if answer and answer.checked == self._build and answer.value is not _ABSENT:
            return answer, answer.value
        is_claimed = self._claims.claim(key)
        try:
            if (answer := self.fresh_answer(key)) and (value := self._recall(key, answer)) is not _ABSENT:
                return answer, value
            return self._work_out(key)
        finally:
            if is_claimed:
                self._claims.release(key)

    def _work_out(self, key: QuestionKey) -> tuple[Answer, Any]:
        function, kind, _ = QUESTIONS[key[0]]
        if kind == "probe":
            value = function(self._subject, *key[1:])
            self._answers[key] = answer = Answer(key, _digest(value), None, self._build, value)
            return answer, value
        try:
            with _noting() as needs:
                value = function(self._subject, *key[1:])
        except GlassError:
            # Whoever turns the failure into a message depends on all that led to it.
            if (outer := _needs.get()) is not None:
                outer.update(needs)
            raise
        answer = Answer(key, _digest(value if kind == "derived" else needs), needs, self._build)
        self._remember(key, answer, value)
        return answer, value

    def _remember(self, key: QuestionKey, answer: Answer, value: Any) -> None:
        assert answer.needs is not None
        kind = _question(key).kind
        self._keep(key, answer, value)
        self._answers[key] = answer
        if kind != "derived":
            self.worked_out.add(key)
        if kind != "scratch" and self._store:
            self._store.put(key, answer.digest, answer.needs, value)
        if kind != "scratch" and self._records is not None:
            self._records.append(PortableAnswer(key, answer.digest, answer.needs, value))

    def _keep(self, key: QuestionKey, answer: Answer, value: Any) -> None:
        if weigh := QUESTIONS[key[0]].weigh:
            entry = weigh(value), answer.digest, value
            with self._products_lock:
                self._products[key] = entry
        else:
            answer.value = value

    def _recall(self, key: QuestionKey, answer: Answer) -> Any:
        if answer.value is not _ABSENT:
            return answer.value
        with self._products_lock:
            entry = self._products.get(key)
        if entry and entry[1] == answer.digest:
            return entry[2]
        value = self._store.value(key, answer.digest, _ABSENT) if self._store else _ABSENT
        if value is not _ABSENT:
            self._keep(key, answer, value)
        return value


def _question(key: QuestionKey) -> Question:
    """Another process may have asked it before this one has needed its module."""
    if key[0] not in QUESTIONS:
        import_module(f"glass.{key[0].rpartition('.')[0]}")
    return QUESTIONS[key[0]]


@contextmanager
def _noting() -> Iterator[Dependencies]:
    needs: Dependencies = {}
    token = _needs.set(needs)
    try:
        yield needs
    finally:
        _needs.reset(token)


def _digest(value: object) -> int:
    return xxh3_64_intdigest(repr(value).encode())
