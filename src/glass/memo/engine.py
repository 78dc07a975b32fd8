"""Decides which answers still hold, and works out the others."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from xxhash import xxh3_64_intdigest

from glass.errors import GlassError
from glass.memo.answers import ABSENT, Answer, Answers
from glass.memo.claims import Claims
from glass.memo.questions import QUESTIONS, QuestionKey, question_of
from glass.memo.store import Dependencies, Store
from glass.resumable import Resumable, run_in_step

_needs: ContextVar[Dependencies | None] = ContextVar("needs", default=None)
"""Where the question that is being worked out notes what it asks."""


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
        self._answers = Answers(store)
        self._claims = Claims()
        self._build = 1
        self._records: list[PortableAnswer] | None = None
        self._has_two_answers = False
        """Whether some question was worked out twice in this build, with different results."""
        self.worked_out: set[QuestionKey] = set()
        """The products that were made anew in this build."""
        self.is_outdated = False
        """Set by a question that saw the outside world change during this build."""

    def refresh(self) -> None:
        """Begin another build: the outside world may have changed."""
        self._build += 1
        self.worked_out.clear()
        self.is_outdated = self._has_two_answers = False

    def save(self, is_complete: bool = False) -> None:
        """Write new answers to the store. After a complete build, those it had no use for may go."""
        if is_complete:
            self._answers.prune(self._build)
        if self._store:
            self._store.commit()

    def close(self) -> None:
        """Save, with the flattened answers too: only the next process gains from those."""
        # Otherwise the probes beneath a replaced answer would be missed.
        if not self._has_two_answers:
            self._answers.store_flattened(self._build)
        if self._store:
            self._store.commit()
            self._store.close()

    def ask(self, key: QuestionKey) -> Any:
        answer = self._answers.by_key.get(key)
        if answer and answer.checked == self._build and answer.value is not ABSENT:
            value = answer.value
        else:
            answer, value = self._answer_and_value(key)
        if (needs := _needs.get()) is not None:
            if QUESTIONS[key[0]].kind == "scratch":
                # It is never stored, so it cannot be checked later. The asker inherits its dependencies.
                needs.update(answer.needs or {})
            else:
                needs[answer.key] = answer.digest
        return value

    def work_out_together(self, lists: Iterable[Iterable[QuestionKey]]) -> None:
        """Works out resumable products: those of one list start in order, and all run in step."""
        run_in_step(map(self._works, lists))

    def answer_early(self, key: QuestionKey, value: object) -> None:
        """Answers a derived question from within another, on the strength of what that has asked so far."""
        known = self._answers.by_key.get(key)
        if not known or known.checked != self._build:
            self._remember(Answer(key, _digest(value), dict(_needs.get() or {}), self._build), value)

    def fresh_answer(self, key: QuestionKey) -> Answer | None:
        """The answer that the memo has, if it still holds."""
        answer = self._answers.by_key.get(key) or self._answers.find(key)
        if answer is None or answer.checked == self._build:
            return answer
        if answer.needs is None:
            return None
        # In the order asked: once one differs, the later ones may no longer be worth asking.
        for need, digest in answer.needs.items():
            present = self._answers.by_key.get(need)
            if present is None or present.checked != self._build:
                present = self.fresh_answer(need) or self._ask_again(need)
            if present is None or present.digest != digest:
                return None
        answer.checked = self._build
        return answer

    @contextmanager
    def probes_taken(self) -> Iterator[set[QuestionKey]]:
        """On leaving, the set holds every probe that the answers given meanwhile rest on."""
        probes: set[QuestionKey] = set()
        needs: Dependencies = {}
        token = _needs.set(needs)
        try:
            yield probes
        finally:
            _needs.reset(token)
        probes.update(self._answers.probes_beneath(needs))

    @contextmanager
    def recording(self) -> Iterator[list[PortableAnswer]]:
        """Collects the answers that are worked out meanwhile and could be stored."""
        self._records = []
        try:
            yield self._records
        finally:
            self._records = None

    def known(self) -> list[PortableAnswer]:
        """The derived answers that hold in this build, without their dependencies."""
        found = (
            PortableAnswer(key, answer.digest, {}, self._answers.value_of(answer))
            for key, answer in list(self._answers.by_key.items())
            if answer.checked == self._build and key[0] in QUESTIONS and QUESTIONS[key[0]].kind == "derived"
        )
        return [record for record in found if record.value is not ABSENT]

    def adopt(self, records: list[PortableAnswer], is_checked: bool = False) -> None:
        """Take another process's answers. Unless `is_checked`, they are checked as the store's are."""
        for key, digest, needs, value in records:
            own = self._answers.find(key)
            if not own or own.checked != self._build:
                self._remember(Answer(key, digest, needs, self._build if is_checked else 0), value)

    def _ask_again(self, key: QuestionKey) -> Answer | None:
        """Works out a stale dependency to see whether it has changed, unless that is costly."""
        if key[0] not in QUESTIONS or QUESTIONS[key[0]].weigh:
            return None
        # A failure must not become a dependency of the running question, which may never use this answer.
        token = _needs.set(None)
        try:
            return self._answer_and_value(key)[0]
        except GlassError:
            return None
        finally:
            _needs.reset(token)

    def _answer_and_value(self, key: QuestionKey) -> tuple[Answer, Any]:
        is_claimed = self._claims.claim(key)
        try:
            answer = self.fresh_answer(key)
            if answer and (value := self._answers.value_of(answer)) is not ABSENT:
                return answer, value
            new, value = self._work_out(key)
            if answer and answer.digest != new.digest:
                self._has_two_answers = True
            return new, value
        finally:
            if is_claimed:
                self._claims.release(key)

    def _work_out(self, key: QuestionKey) -> tuple[Answer, Any]:
        function, kind, weigh, _ = QUESTIONS[key[0]]
        if kind == "probe":
            value = function(self._subject, *key[1:])
            self._answers.by_key[key] = answer = Answer(key, _digest(value), None, self._build, value)
            return answer, value
        needs: Dependencies = {}
        outer, token = _needs.get(), _needs.set(needs)
        try:
            value = function(self._subject, *key[1:])
        except GlassError:
            # The question that turns this failure into a message depends on all that led to it.
            if outer is not None:
                outer.update(needs)
            raise
        finally:
            _needs.reset(token)
        # A product may be large, so its dependencies stand for its value.
        answer = Answer(key, _digest(needs if weigh else value), needs, self._build)
        self._remember(answer, value)
        return answer, value

    def _works(self, keys: Iterable[QuestionKey]) -> Iterator[Resumable[None]]:
        remaining = deque(dict.fromkeys(keys))
        while remaining:
            yield self._work_out_if_free(remaining.popleft(), remaining)

    def _work_out_if_free(self, key: QuestionKey, later: deque[QuestionKey]) -> Resumable[None]:
        resumable = QUESTIONS[key[0]].resumable
        assert resumable
        if not self._claims.claim_if_free(key):
            later.clear()  # They may need its answer, which someone else is working out.
            return
        try:
            if not self.fresh_answer(key):
                needs: Dependencies = {}
                _needs.set(needs)
                value = yield from resumable(self._subject, *key[1:])
                self._remember(Answer(key, _digest(needs), needs, self._build), value)
        finally:
            self._claims.release(key)

    def _remember(self, answer: Answer, value: Any) -> None:
        question = question_of(answer.key)
        self._answers.add(answer, value)
        if question.weigh:
            self.worked_out.add(answer.key)
        if self._records is not None and question.kind != "scratch":
            self._records.append(PortableAnswer(answer.key, answer.digest, answer.needs or {}, value))


def _digest(value: object) -> int:
    return xxh3_64_intdigest(repr(value).encode())
