"""The kinds of question, as decorators."""

from collections.abc import Callable, Iterable
from functools import wraps
from importlib import import_module
from typing import Any, Literal, NamedTuple, cast

from glass.resumable import Resumable, finished

QuestionKind = Literal["probe", "derived", "flattened", "product", "scratch"]
"""`scratch` is a product that is never stored."""
QuestionKey = tuple[Any, ...]
"""A question's name, then its arguments."""


class Question(NamedTuple):
    function: Callable[..., Any]
    kind: QuestionKind
    weigh: Callable[[Any], int] | None
    resumable: Callable[..., Resumable[Any]] | None = None


QUESTIONS: dict[str, Question] = {}
"""By name, those whose modules have been imported."""


def probe[QuestionFunction: Callable[..., Any]](function: QuestionFunction) -> QuestionFunction:
    """A look at the outside world. It is taken once in each build."""
    return _register(function, "probe")


def derived[QuestionFunction: Callable[..., Any]](function: QuestionFunction) -> QuestionFunction:
    """Cheap work with a small answer. If it comes out as before, what was built on it stays good."""
    return _register(function, "derived")


def flattened[QuestionFunction: Callable[..., Any]](function: QuestionFunction) -> QuestionFunction:
    """Like `derived`, but stored with the probes beneath it as its dependencies.

    It is for what every build asks. While those probes hold, the other stored answers are not even loaded.
    """
    return _register(function, "flattened")


def product[QuestionFunction: Callable[..., Any]](
    weigh: Callable[[Any], int], on_disk: bool = True
) -> Callable[[QuestionFunction], QuestionFunction]:
    """Costly work, never done just to see whether it changed. `weigh` gives an answer's size in bytes."""
    return lambda function: _register(function, "product" if on_disk else "scratch", weigh)


def resumable_product[**Parameters, Result](
    weigh: Callable[[Any], int],
) -> Callable[[Callable[Parameters, Resumable[Result]]], Callable[Parameters, Result]]:
    """A product that is written with pauses, which `ask_together` uses."""

    def register(resumable: Callable[Parameters, Resumable[Result]]) -> Callable[Parameters, Result]:
        @wraps(resumable)
        def function(*arguments: Parameters.args, **options: Parameters.kwargs) -> Result:
            return finished(resumable(*arguments, **options))

        return _register(function, "product", weigh, resumable)

    return register


def ask_together(
    function: Callable[..., Any], vault: Any, lists: Iterable[Iterable[tuple[Any, ...]]]
) -> None:
    """Fills the memo with a resumable product's answers to several lists of calls.

    A call starts once the one before it in its list is done, or waits for a future.
    """
    name = _name(function)
    vault.memo.work_out_together([(name, *arguments) for arguments in calls] for calls in lists)


def answer_early(function: Callable[..., Any], vault: Any, arguments: tuple[Any, ...], value: object) -> None:
    """For a product that knows a derived question's answer before it is done itself."""
    vault.memo.answer_early((_name(function), *arguments), value)


def is_fresh(function: Callable[..., Any], vault: Any, *arguments: object) -> bool:
    """Whether the memo has an answer to this question that still holds."""
    return vault.memo.fresh_answer((_name(function), *arguments)) is not None


def times_worked_out(function: Callable[..., Any], vault: Any) -> int:
    """How often, in this build, a product had to be made anew."""
    name = _name(function)
    return sum(key[0] == name for key in vault.memo.worked_out)


def question_of(key: QuestionKey) -> Question:
    """Imports the question's module if need be, since the key may come from another process."""
    if key[0] not in QUESTIONS:
        import_module(f"glass.{key[0].rpartition('.')[0]}")
    return QUESTIONS[key[0]]


def _register[QuestionFunction: Callable[..., Any]](
    function: QuestionFunction,
    kind: QuestionKind,
    weigh: Callable[[Any], int] | None = None,
    resumable: Callable[..., Resumable[Any]] | None = None,
) -> QuestionFunction:
    name = _name(function)
    QUESTIONS[name] = Question(function, kind, weigh, resumable)

    @wraps(function)
    def ask(vault: Any, *arguments: object) -> Any:
        key: list[object] = [name]
        for argument in arguments:
            # A block's strings carry their line numbers, which are no part of the question.
            key.append(str(argument) if isinstance(argument, str) else argument)
        return vault.memo.ask(tuple(key))

    return cast(QuestionFunction, ask)


def _name(function: Callable[..., Any]) -> str:
    return f"{function.__module__.removeprefix('glass.')}.{function.__name__}"
