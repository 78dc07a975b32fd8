"""How a query uses each column, which decides the form in which DuckDB is given it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from glass.labels import clean
from glass.sources.databases.duck_statement import SqlNode, Statement, column_names

_SUMS = {"sum", "fsum", "avg", "mean", "median", "stddev", "stddev_samp", "quantile_cont", "quantile_disc"}
_ARITHMETIC = _SUMS | {"abs", "round", "+", "-", "*", "/"}
_EXTREMES = {"min", "max", "greatest", "least"}
_BY_SECOND_ARGUMENT = {"arg_min", "arg_max", "argmin", "argmax", "min_by", "max_by"}
_DIFFERENCES = {"-", "age", "date_diff", "datediff", "date_sub", "datesub", "epoch", "epoch_ms"}
_ON_SPACES = {"trim", "ltrim", "rtrim", "length", "len"}
_SEARCHES = {"~~", "!~~", "~~*", "contains", "starts_with", "ends_with", "prefix", "suffix"}
"""The first three are LIKE, NOT LIKE and ILIKE."""
_SIDES = ("left", "right", "input", "lower", "upper")
_MATCHES = ("COMPARE_EQUAL", "COMPARE_IN")
# The names of `<=` and `>=` start with these too.
_COMPARISONS = ("COMPARE_LESSTHAN", "COMPARE_GREATERTHAN", "COMPARE_BETWEEN")


@dataclass
class Usage:
    """Names are in lower case, since SQL ignores case."""

    named: set[str]
    aliases: set[str] = field(default_factory=set)
    computed: set[str] = field(default_factory=set)
    """Used in any other way than being selected."""
    grouped: set[str] = field(default_factory=set)
    calculated: set[str] = field(default_factory=set)
    ordered: set[str] = field(default_factory=set)
    """Sorted, or searched for its least or greatest."""
    running: set[str] = field(default_factory=set)
    """What a window is ordered by."""
    compared: set[str] = field(default_factory=set)
    """Tested with `<`, `>` or BETWEEN."""
    matched: set[str] = field(default_factory=set)
    """Tested with `=` or IN, or what a window is partitioned by."""
    summed: set[str] = field(default_factory=set)
    """Added up, averaged or counted, with no other column beside it."""
    subtracted: set[str] = field(default_factory=set)
    texts: set[str] = field(default_factory=set)
    """The texts in quotes that something is compared with."""
    has_group_by: bool = False
    has_order_by: bool = False
    looks_at_spaces: bool = False
    """Whether it may be meant to tell `East` from `East `."""

    @classmethod
    def of(cls, statement: Statement) -> Self:
        usage = cls(statement.columns, has_order_by=statement.has_order_by)
        selected = {id(each) for node in statement.nodes for each in node.get("select_list", [])}
        for node in statement.nodes:
            if id(node) not in selected and "expression" not in node:
                usage.computed.update(column_names([node]))
            usage._note(node)
        return usage

    def _note(self, node: SqlNode) -> None:
        self.aliases.add(node.get("alias", "").lower())
        self.ordered.update(column_names(node.get("orders", [])))
        kind = str(node.get("type"))
        if "select_list" in node:
            self._note_select(node)
        elif function := node.get("function_name", "").lower():
            self._note_call(function, node)
        elif kind.startswith("COMPARE_"):
            sides = [node[key] for key in _SIDES if key in node] or node["children"]
            self.matched.update(column_names(sides) if kind in _MATCHES else ())
            self.compared.update(column_names(sides) if kind.startswith(_COMPARISONS) else ())
            self._note_texts(sides)

    def _note_texts(self, nodes: list[SqlNode]) -> None:
        literals = ((node.get("expression") or node).get("literal", {}) for node in nodes)
        for text in (each["text"] for each in literals if each.get("kind") == "STRING"):
            self.texts.add(text)
            self.looks_at_spaces |= clean(text) != text

    def _note_select(self, select: SqlNode) -> None:
        chosen = select["select_list"]
        if select["group_expressions"] or select["aggregate_handling"] == "FORCE_AGGREGATES":
            self.has_group_by = True
            self.grouped.update(column_names(select["group_expressions"] + chosen))
        # ORDER BY may give a column's position or its alias.
        by_name = {str(place): each for place, each in enumerate(chosen, 1)}
        by_name |= {each["alias"].lower(): each for each in chosen if each["alias"]}
        for order in (order for modifier in select["modifiers"] for order in modifier.get("orders", [])):
            names = column_names([order]) or [order["expression"].get("literal", {}).get("text", "")]
            self.ordered.update(column_names([by_name[name] for name in names if name in by_name]))

    def _note_call(self, function: str, call: SqlNode) -> None:
        arguments = call.get("arguments") or call.get("children", [])
        self.looks_at_spaces |= function in _ON_SPACES
        self.running.update(column_names(call.get("orders", [])))
        self.matched.update(column_names(call.get("partitions", [])))
        if function in _SEARCHES:
            self._note_texts(arguments)
        if function in _ARITHMETIC:
            self.calculated.update(column_names(arguments))
        if function in _EXTREMES | _BY_SECOND_ARGUMENT:
            self.ordered.update(column_names(arguments if function in _EXTREMES else arguments[1:2]))
        if function in _DIFFERENCES:
            self.subtracted.update(column_names(arguments))
        if function in _SUMS | {"count"} and len(within := set(column_names(_nodes_in(arguments)))) == 1:
            self.summed |= within


def _nodes_in(part: object) -> Iterator[SqlNode]:
    if isinstance(part, dict):
        yield part
        part = list(part.values())
    if isinstance(part, list):
        for child in part:
            yield from _nodes_in(child)
