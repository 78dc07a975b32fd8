"""vl-convert in a process of its own, for a forked child, in which it can no longer run."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import cached_property, partial
from threading import Lock
from typing import Any


class EngineProcess:
    """Has the functions of `vl_convert`. The process starts with the first call, and ends with this one."""

    def __init__(self) -> None:
        self._lock = Lock()

    @cached_property
    def _process(self) -> "subprocess.Popen[bytes]":
        # -P keeps this folder, whose modules are named like the standard library's, off the path.
        command = [sys.executable, "-P", __file__]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return partial(self._call, name)

    def _call(self, name: str, *arguments: object, **options: object) -> Any:
        with self._lock:
            requests, answers = self._process.stdin, self._process.stdout
            assert requests and answers
            pickle.dump((name, arguments, options), requests)
            requests.flush()
            answer = pickle.load(answers)
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve() -> None:
    import logging

    import vl_convert

    logging.disable()
    vl_convert.configure(num_workers=1, base_url=False, allowed_base_urls=[])
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        name, arguments, options = pickle.load(sys.stdin.buffer)
        try:
            answer = getattr(vl_convert, name)(*arguments, **options)
        except Exception as error:
            answer = error
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
