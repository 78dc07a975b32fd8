"""YAML as a tree that knows its lines and leaves scalars as they were typed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import yaml

from glass.errors import BlockError, quoted
from glass.limits import Limits
from glass.validation.nodes import Mapping, Node, Scalar, Sequence, YamlValue
from glass.yamltree import hints

__all__ = ["Mapping", "Node", "Scalar", "Sequence", "YamlValue", "parse"]

# Braces end a plain value inside `{…}`. To let `{file: ${YEAR}.csv}` through, PyYAML is shown private-use
# characters in their place.
_VARIABLE = re.compile(r"\$\{([\w.-]*)\}")
_MASKED_VARIABLE = "$\U0010fffc\\1\U0010fffd"
_UNMASK = str.maketrans("\U0010fffc\U0010fffd", "{}")
_STANDARD_TAG = "tag:yaml.org,2002:"
# A block that was copied from a web page has no-break spaces where YAML needs plain ones.
_PASTED = re.compile(r"^(?: *\xa0[\xa0 ]*(?:-\s|\w+:)|[ -]*\w+:\xa0| *-\xa0)", re.MULTILINE)
_COMMENT = re.compile(r"(?:\s*:)?\s+(#.*)")
_WORDS = ("title", "subtitle", "caption", "alt", "label")
"""The keys whose text may go on after a #, as in `Our #1 product`."""
_TAG = re.compile(r"#[^\s#]+(?=\s*$|\s+#\s)")
_TAG_IN_BRACES = re.compile(r"([{,]\s*tag: +)(#[^\s#,{}'\"]+)(?=\s*[,}])")


def parse(text: str, limits: Limits, is_block: bool = False) -> Node:
    """The one document in `text`. Its first line is line 1. In a block, `{net: 1,200}` is a mistake."""
    limits.enforce("block_bytes", len(text), "the YAML is {} characters long")
    if is_block and "\xa0" in text and _PASTED.search(text):
        text = text.replace("\xa0", " ")
    data = _VARIABLE.sub(_MASKED_VARIABLE, text).encode(errors="surrogatepass")
    try:
        return _Composer(yaml.parse(data, yaml.CSafeLoader), limits, text if is_block else "").document()
    except yaml.MarkedYAMLError as error:
        # The comment in `{tag: #book}` takes the closing brace with it.
        if is_block and (with_quotes := _TAG_IN_BRACES.sub(r'\1"\2"', text)) != text:
            return parse(with_quotes, limits, is_block)
        # libyaml reads ahead, and can meet its own bound before ours is reached.
        if "nesting depth" in str(error.problem):
            raise limits.refusal("block_depth", "the YAML is nested too deep", 1) from None
        raise _syntax_error(error, text, is_block) from None
    except yaml.reader.ReaderError as error:
        line = data[: error.position].count(b"\n") + 1
        raise BlockError("not valid YAML: remove the control character", line) from None


def _syntax_error(error: yaml.MarkedYAMLError, text: str, is_block: bool) -> BlockError:
    last_line = text.rstrip().count("\n") + 1
    problem = error.problem or ""
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    # An unclosed bracket or quote is noticed late, so point at where it was opened.
    if error.context_mark and (line > last_line or re.search("expected '[:,]'|end of stream", problem)):
        line = error.context_mark.line + 1
    problem, line = hints.explained(problem, text, min(line, last_line), may_show=is_block)
    return BlockError(f"not valid YAML: {problem}", line)


class _Composer:
    """Builds from events, since PyYAML's own composer has no bound on depth or on what aliases expand to."""

    def __init__(self, events: Iterator[yaml.Event], limits: Limits, block_text: str) -> None:
        self.block_text = block_text
        self.events = events
        self.limits = limits
        self.size = 0
        self.deepest = 0
        self.anchors: dict[str, tuple[Node, int, int]] = {}

    def document(self) -> Node:
        documents = [
            self.node(next(self.events), 1) for event in self.events if type(event) is yaml.DocumentStartEvent
        ]
        filled = [node for node in documents if not isinstance(node, Scalar) or node.text]
        if len(filled) > 1:
            raise BlockError("a `---` line starts a second document here; remove it", filled[1].line - 1)
        return filled[0] if filled else Mapping(0, {})

    def node(self, event: yaml.Event, depth: int, key_line: int | None = None) -> Node:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark
        line = key_line or event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", depth, line)
        if (tag := getattr(event, "tag", None)) and not tag.startswith(_STANDARD_TAG):
            raise BlockError(f"YAML reads {quoted(tag)} as a tag; put the value in quotes", line)
        size_before, deepest_before = self.size, self.deepest
        self.deepest = 0
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            self.grow(len(event.value) + 1, depth - 1, line)
            text = event.value.translate(_UNMASK) if "$" in event.value else event.value
            node = Scalar(line, text, is_quoted=bool(event.style) or tag == f"{_STANDARD_TAG}str")
            if not text and key_line is None:
                node.comment = self.comment_after(event)
        else:
            self.grow(1, depth, line)
            if isinstance(event, yaml.SequenceStartEvent):
                node = Sequence(line, [self.node(child, depth + 1) for child in self.children()])
            else:
                node = Mapping(line, self.pairs(depth + 1, bool(getattr(event, "flow_style", False))))
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - size_before, self.deepest - depth
        self.deepest = max(self.deepest, deepest_before)
        return node

    def alias(self, anchor: str, depth: int, line: int) -> Node:
        if anchor not in self.anchors:
            raise BlockError(f"YAML reads {quoted('*' + anchor)} as an alias; put the value in quotes", line)
        node, size, height = self.anchors[anchor]
        # Each alias counts for a few characters, so that a bomb of empty lists also reaches the limit early.
        self.grow(size + 8, depth + height, line)
        return replace(node, line=line)

    def children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def pairs(self, depth: int, is_flow: bool) -> dict[str, Node]:
        items: dict[str, Node] = {}
        for event in self.children():
            key = self.node(event, depth)
            if not isinstance(key, Scalar):
                raise BlockError("not valid YAML: a key must be text; quote a value like {{this}}", key.line)
            value = self.node(start := next(self.events), depth, key.line)
            if self.block_text and isinstance(value, Scalar) and not value.text and not value.is_quoted:
                if is_flow and not self.text_after(event).lstrip().startswith(":"):
                    before = next(reversed(items.values()), None)
                    problem = hints.lone_key(key.text, before.text if isinstance(before, Scalar) else "")
                    raise BlockError(problem, key.line)
                value.comment = self.comment_after(event)
                # `tag: #book` is meant as a tag, since that is how Obsidian users type one.
                if key.text == "tag" and (tag := _TAG.match(value.comment)):
                    value = Scalar(value.line, tag[0], is_quoted=True)
            elif self.block_text and key.text in _WORDS and isinstance(value, Scalar) and not value.is_quoted:
                value.comment = self.comment_after(start)
            if key.text in items:
                raise BlockError(f"the key {quoted(key.text)} is repeated; keep one of them", key.line)
            items[key.text] = value
        if isinstance(merged := items.get("<<"), Mapping):
            del items["<<"]
            return merged.items | items
        return items

    @cached_property
    def lines(self) -> list[str]:
        return self.block_text.splitlines()

    def text_after(self, event: yaml.Event) -> str:
        end = event.end_mark
        if not end or end.line >= len(self.lines):
            return ""
        return self.lines[end.line][end.column : end.column + 200]

    def comment_after(self, event: yaml.Event) -> str:
        found = _COMMENT.match(self.text_after(event))
        return found[1].rstrip() if found else ""

    def grow(self, size: int, depth: int, line: int) -> None:
        self.size += size
        self.deepest = max(self.deepest, depth)
        if self.size > self.limits.block_bytes:
            raise self.limits.refusal(
                "block_bytes", f"aliases expand the YAML to {self.size:,} characters", line
            )
        if depth > self.limits.block_depth:
            raise self.limits.refusal("block_depth", f"the YAML is nested {depth} deep", line)
