"""What a note's text holds as data: its fields, its tasks and its length."""

import re
from collections.abc import Callable
from typing import NamedTuple

from markdown_it.token import Token

from glass.syntax.fields import fields_in, signs_in, text_without
from glass.syntax.lines import TextLine, lines_of

Fields = list[tuple[str, str]]

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_IDEOGRAPH = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")


class Task(NamedTuple):
    line: int
    mark: str
    """The character in its box."""
    text: str
    tags: list[str]
    fields: Fields


class NoteData(NamedTuple):
    fields: Fields
    tasks: list[Task]
    words: int


def data_of(tokens: list[Token], line_of: Callable[[Token], int]) -> NoteData:
    fields: Fields = []
    tasks, words = [], 0
    for index, token in enumerate(tokens):
        if token.type != "inline":
            continue
        lines = lines_of(token)
        words += sum(_count_words(line.prose) for line in lines)
        item = tokens[max(index - 2, 0)]
        is_task = "checked" in item.meta
        found = [(field.key, field.value) for line in lines for field in fields_in(line, is_task)]
        # A task's date is not its note's.
        fields += [(key, value) for key, value in found if not (is_task and key.lower() == "date")]
        # An empty box is left over from a template.
        if is_task and any(line.text.strip() for line in lines):
            tasks.append(_task(line_of(item), str(item.attrs["data-task"]), lines))
    return NoteData(fields, tasks, words)


def _task(number: int, mark: str, lines: list[TextLine]) -> Task:
    fields: Fields = []
    texts = []
    for line in lines:
        found = [*fields_in(line, is_task=True), *signs_in(line)]
        fields += [(field.key, field.value) for field in found]
        texts += text_without(line, found).split()
    tags = [tag.strip("#/") for line in lines for _, tag in line.tags]
    return Task(number, mark, " ".join(texts) or lines[0].text.strip(), tags, fields)


def _count_words(prose: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in _IDEOGRAPH.sub(" x ", prose).split())
