"""The three kinds of question, as decorators."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from glass.memo.engine import QUESTIONS, Question, QuestionKind

QuestionFunction = TypeVar("QuestionFunction", bound=Callable[..., Any])


def probe(function: QuestionFunction) -> QuestionFunction:
    """A look at the outside world. It is taken once in each build."""
    return _register(function, "probe")


def derived(function: QuestionFunction) -> QuestionFunction:
    """Cheap work with a small answer. If it comes out as before, what was built on it stays good."""
    return _register(function, "derived")


def product(
    weigh: Callable[[Any], int], on_disk: bool = True
) -> Callable[[QuestionFunction], QuestionFunction]:
    """Costly work, never done just to see whether it changed. `weigh` gives an answer's size in bytes."""
    return lambda function: _register(function, "product" if on_disk else "scratch", weigh)


def is_fresh(function: Callable[..., Any], vault: Any, *arguments: object) -> bool:
    """Whether asking this question would cost nothing."""
    return vault.memo.fresh_answer((_name(function), *arguments)) is not None


def times_worked_out(function: Callable[..., Any], vault: Any) -> int:
    """How often, in this build, a product had to be made anew."""
    return sum(key[0] == _name(function) for key in vault.memo.worked_out)


def _register(
    function: QuestionFunction, kind: QuestionKind, weigh: Callable[[Any], int] | None = None
) -> QuestionFunction:
    name = _name(function)
    QUESTIONS[name] = Question(function, kind, weigh)

    @wraps(function)
    def ask(vault: Any, *arguments: object) -> Any:
        # A block's strings carry their lines, which are no part of the question.
        return vault.memo.ask((name, *(str(each) if isinstance(each, str) else each for each in arguments)))

    return cast(QuestionFunction, ask)


def _name(function: Callable[..., Any]) -> str:
    return f"{function.__module__.removeprefix('glass.')}.{function.__name__}"
