"""Which thread works on which question, so that the others wait for its answer."""

import threading

from glass.memo.questions import QuestionKey
from glass.threads import out_of_turn


class Claims:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._released = threading.Condition(self._lock)
        self._holders: dict[QuestionKey, int] = {}
        self._awaited: dict[int, QuestionKey] = {}

    def claim(self, key: QuestionKey) -> bool:
        """Waits until no other thread holds the question.

        Gives False instead where that would never end, as when two threads enter a cycle of datasets.
        """
        if self.claim_if_free(key):
            return True
        thread = threading.get_ident()
        with out_of_turn(), self._lock:
            while key in self._holders:
                if self._waits_for(key, thread):
                    return False
                self._awaited[thread] = key
                try:
                    self._released.wait()
                finally:
                    del self._awaited[thread]
            self._holders[key] = thread
            return True

    def claim_if_free(self, key: QuestionKey) -> bool:
        with self._lock:
            if is_free := key not in self._holders:
                self._holders[key] = threading.get_ident()
            return is_free

    def release(self, key: QuestionKey) -> None:
        with self._lock:
            del self._holders[key]
            if self._awaited:
                self._released.notify_all()

    def _waits_for(self, key: QuestionKey | None, thread: int) -> bool:
        while key in self._holders:
            if self._holders[key] == thread:
                return True
            key = self._awaited.get(self._holders[key])
        return False
