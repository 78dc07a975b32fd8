"""Reads a YAML tree into the block model: what blocks add to the validator, such as variables and steps."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from glass import booleans, yamltree
from glass.block import hints, variables
from glass.block.conditions import OPERATORS, Comparison, Condition
from glass.block.data import Data, Inline
from glass.block.empty_values import Warn, ignore, report_empty_values
from glass.block.model import Block, ChartKeys
from glass.block.query import BoundSql
from glass.block.section import Expression, Markdown, Text, keys_of
from glass.block.steps import STEPS, Step
from glass.errors import BlockError, located, quoted, unknown
from glass.limits import Limits
from glass.validation.validator import Validator, as_list, is_empty
from glass.yamltree import Mapping, Node, Scalar, Sequence

_UNSPACED_SOURCES = ("file:", "from:", "notes:", "url:", "source:")
_LONG_STEP_KEYS = ("type", "configuration")
_BOOLEAN_OR_COLUMN = bool | Text


def read_block(
    text: str, limits: Limits, variable: Callable[[str], str], warn: Warn = ignore, needs_data: bool = True
) -> Block:
    """`variable` gives the value of a `${NAME}`, or raises a `BlockError`."""
    tree = yamltree.parse(text, limits, is_block=True)
    if not isinstance(tree, Mapping):
        raise BlockError("a block is a set of `key: value` lines, such as `type: bar`", tree.line)
    report_empty_values(tree, warn)
    items = tree.items if needs_data else {"data": Mapping(0, {"source": Sequence(0, [])})} | tree.items
    reader = _Reader(variable)

    def read_section(section: type, **more: object) -> Any:
        own = {key: item for key, item in items.items() if key in keys_of(section)}
        return reader.section(section, Mapping(0, own), "the block", **more)

    others = {key: item for key, item in items.items() if key not in keys_of(Block)}
    if "data" not in items or not items.keys() & {"type", "id"}:
        hints.refuse_misspelt(others)
    block: Block = read_section(Block, chart=ChartKeys(others, read_section))
    if block.type is None and (axis := others.get("x") or others.get("y")):
        warn("without a `type`, such as `type: bar`, this is a dataset and draws nothing", axis.line)
    return replace(block, lines={key: item.line for key, item in items.items() if not is_empty(item)})


@dataclass
class _Reader(Validator):
    variable: Callable[[str], str]

    def read(self, annotation: Any, node: Node, what: str) -> Any:
        if annotation == _BOOLEAN_OR_COLUMN:
            return booleans.WORDS.get((text := self.text(Text, node, what)).lower(), text)
        return super().read(annotation, node, what)

    def read_type(self, kind: type, node: Node, what: str) -> Any:
        if issubclass(kind, str):
            return self.text(kind if issubclass(kind, Text) else Text, node, what)
        if read_special := _SPECIAL.get(kind):
            return read_special(self, node, what)
        return self.section(kind, node, what)

    def read_entry(self, annotation: Any, key: str, node: Node, what: str) -> tuple[str, Any]:
        name = self.text(Text, Scalar(node.line, key), what)
        return name, self.read(annotation, node, quoted(key))

    def mapping(self, node: Node, what: str) -> Mapping:
        if not isinstance(node, Mapping):
            problem = f"{what} takes `key: value` pairs, indented beneath it or within {{ }}"
            is_choice = what == "`columns`" and isinstance(node, Sequence)
            raise BlockError(f"{problem}; a `select` step picks columns" if is_choice else problem, node.line)
        return node

    def unknown_key(self, model: type, key: str) -> str:
        return hints.unknown_key(model, key)

    def error(self, message: str, line: int) -> BlockError:
        return BlockError(message, line)

    def section(self, section: Any, node: Node, what: str, **more: object) -> Any:
        if section is Data and isinstance(node, Scalar) and node.text.startswith(_UNSPACED_SOURCES):
            raise BlockError(f"put a space after the colon in {quoted(node.text)}", node.line)
        if (
            section is Data
            and isinstance(node, Sequence)
            and all(isinstance(row, Mapping) for row in node.items)
        ):
            raise BlockError("put the rows under `source:`, within `data`", node.line)
        if section.has_short_form and not isinstance(node, Mapping):
            node = Mapping(node.line, {next(iter(keys_of(section))): node})
        values, lines = self.read_model(section, node, what)
        return section(line=node.line, lines=lines, **values, **more)

    def text(self, kind: type[Text], node: Node, what: str) -> Text:
        match node:
            # YAML reads an unquoted [[wikilink]] as a list within a list.
            case Sequence(items=[Sequence(items=parts)]) if kind in (Text, Markdown) and parts:
                name = ", ".join(self.text(Text, part, what) for part in parts)
                return kind.at(f"[[{name}]]", node.line)
            case Scalar(text=text) if kind is BoundSql:
                with located(node.line):
                    return variables.bound(text, node.line, self.variable)
            case Scalar(text=text) if "${" in text:
                with located(node.line):
                    return kind.at(variables.fill(text, kind, self.variable), node.line)
            case Scalar(text=text):
                return kind.at(text, node.line)
            case Mapping(items={"field": Scalar(text=column)}):
                raise BlockError(f"{what} takes a column's name; write just {quoted(column)}", node.line)
        raise BlockError(f"{what} takes one value; put quotes around text with brackets or ': '", node.line)

    def scalar(self, node: Node, what: str) -> Scalar:
        is_quoted = isinstance(node, Scalar) and node.is_quoted
        return Scalar(node.line, str(self.text(Text, node, what)), is_quoted)

    def boolean(self, node: Node, what: str) -> bool:
        text = self.text(Text, node, what)
        if text.lower() not in booleans.WORDS:
            raise BlockError(f"{what} is true or false, not {quoted(text)}", node.line)
        return booleans.WORDS[text.lower()]

    def number(self, node: Node, what: str) -> float:
        text = self.text(Text, node, what)
        value = Scalar(node.line, text.strip()).value
        if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
            raise BlockError(f"{what} takes a number, not {quoted(text)}", node.line)
        return value

    def integer(self, node: Node, what: str) -> int:
        value = self.number(node, what)
        if value != int(value):
            raise BlockError(f"{what} takes a whole number, not {value}", node.line)
        return int(value)

    def step(self, node: Node, what: str) -> Step:
        items = node.items if isinstance(node, Mapping) else {}
        if "type" in items:
            if key := next((key for key in items if key not in _LONG_STEP_KEYS), None):
                problem = unknown("key", key, _LONG_STEP_KEYS)
                raise BlockError(f"{problem} (a step's settings go under `configuration`)", items[key].line)
            name = self.text(Text, items["type"], "a step's `type`")
            configuration = items.get("configuration", Mapping(node.line, {}))
        elif len(items) == 1:
            [(key, configuration)] = items.items()
            name = Text.at(key, node.line)
        else:
            hint = "start each with `- `, and indent its settings under its name"
            raise BlockError(f"a step is written like `- limit: 10`; {hint}", node.line)
        if name.lower() not in STEPS:
            raise BlockError(hints.unknown_step(name), name.line)
        name = Text.at(name.lower(), name.line)
        with located(node.line, f"{name} step"):
            step: Step = self.section(STEPS[name], configuration, "it")
        return step

    def condition(self, node: Node, what: str) -> Condition:
        if isinstance(node, Scalar):
            return Condition("and", [self.read(Expression, node, what)])
        if isinstance(node, Sequence):
            return Condition("and", [self.condition(item, what) for item in node.items])
        parts: list[Condition | Comparison | Expression] = []
        for key, item in node.items.items():
            if key == "or":
                parts.append(Condition("or", self.condition(item, what).parts))
            elif key == "and" or key == "not":
                parts.append(Condition("and" if key == "and" else "not", [self.condition(item, what)]))
            else:
                column = self.text(Text, Scalar(item.line, key), what)
                parts.append(Condition("and", [*self.comparisons(column, item)]))
        return Condition("and", parts)

    def comparisons(self, column: Text, node: Node) -> list[Comparison]:
        tests = (
            node.items if isinstance(node, Mapping) else {"eq" if isinstance(node, Scalar) else "in": node}
        )
        comparisons = []
        for key, item in tests.items():
            operator = self.choice(key, tuple(OPERATORS), "operator", item.line)
            operands = [self.scalar(operand, f"`{operator}`") for operand in as_list(item)]
            if OPERATORS[operator] not in (None, len(operands)):
                wanted = "one value" if OPERATORS[operator] == 1 else "two values, [least, greatest]"
                raise BlockError(f"`{operator}` takes {wanted}", item.line)
            comparisons.append(Comparison(column, operator, operands))
        return comparisons


_SPECIAL: dict[type, Callable[[_Reader, Node, str], object]] = {
    bool: _Reader.boolean,
    int: _Reader.integer,
    float: _Reader.number,
    Scalar: _Reader.scalar,
    Step: _Reader.step,
    Condition: _Reader.condition,
    Inline: lambda reader, node, what: Inline(node),
}
