"""SQL types for the text in the files that a query reads.

DuckDB would go by a sample, and then round a later 1.5 to fit a column of whole numbers. It would also guess
whether 01/02/2026 is in January. Here every cell that is used must fit its column's type, and one that does
not stops the query, which then starts again with a wider type.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.sources.databases.duck import literal, literals
from glass.sources.databases.results import quoted_name
from glass.table.cells import is_missing
from glass.table.cells.numbers import looks_like_number
from glass.table.lookup import loose, match_name

_SAMPLE_ROWS = 2048
_WHOLE = "[-+]?(0|[1-9][0-9]{0,17})"
_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_TIME = r"[T ][0-9]{2}:[0-9]{2}(:[0-9]{2}(\.[0-9]+)?)?"
# From the narrowest. Python and DuckDB both read these patterns. `MARK` is the decimal mark.
_TYPES = {
    "BIGINT": _WHOLE,
    "DOUBLE": f"({_WHOLE}(MARK[0-9]*)?|-?MARK[0-9]+)([eE][-+]?[0-9]+)?",
    "DATE": _DAY,
    "TIMESTAMP": f"{_DAY}({_TIME})?",
    "TIMESTAMPTZ": f"{_DAY}({_TIME}(Z|[-+][0-9]{{2}}(:?[0-9]{{2}})?)?)?",
    "BOOLEAN": "true|false|True|False|TRUE|FALSE",
}
_DECLARED = {"text": "VARCHAR", "number": "DOUBLE", "date": "TIMESTAMP", "boolean": "BOOLEAN"}
_WANTED = {"BIGINT": "a plain number", "DOUBLE": "a plain number", "BOOLEAN": "true or false"}
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{4}\b")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_MISFIT = re.compile(r"misfit ([0-9]+):([0-9A-F]*)")


class TextColumns:
    def __init__(
        self, connection: DuckDBPyConnection, rows: str, options: Mapping[str, Any], sql: str
    ) -> None:
        """`rows` is the SQL for the files' rows, and `sql` is the query that will read them."""
        relation = connection.sql(f"FROM {rows} LIMIT {_SAMPLE_ROWS}")
        self._rows, self._names = rows, relation.columns
        self._mark = options.get("decimal", ".")
        self._patterns = {
            name: pattern.replace("MARK", re.escape(self._mark)) for name, pattern in _TYPES.items()
        }
        is_text = [each.id == "varchar" for each in relation.types]
        sample = relation.arrow(_SAMPLE_ROWS).read_all()
        self._seen: dict[int, Counter[str]] = {
            index: Counter(cells.drop_null().to_pylist())
            for index, cells in enumerate(sample.columns)
            if is_text[index]
        }
        for index, seen in self._seen.items():
            # The query is checked against the types before it can meet a cell further down.
            if all(map(is_missing, seen)) and self._names[index].lower() in sql.lower():
                filled = f"FROM {rows} SELECT #{index + 1} WHERE NOT ({self._is_blank(index)})"
                seen.update(cell for (cell,) in connection.sql(f"{filled} LIMIT {_SAMPLE_ROWS}").fetchall())
        self._declared = {}
        for name, kind in options.get("types", ()):
            is_of_result = name.lower() in sql.lower() and loose(name) not in map(loose, self._names)
            if not is_of_result:
                self._declared[match_name(Text(name), self._names)] = _DECLARED[kind]
        may_group_with_point = options.get("separator") == ";" and "decimal" not in options
        for index, seen in self._seen.items():
            name, cells = self._names[index], [cell for cell in seen if not is_missing(cell)]
            if cells and name not in self._declared and name.lower() in sql.lower():
                _refuse_dates_as_text(name, cells, sql)
                if may_group_with_point:
                    _refuse_open_point(name, cells)

    def typed(self) -> str:
        columns = (
            f"{self._expression(index)} AS {quoted_name(name)}" for index, name in enumerate(self._names)
        )
        return f"SELECT {', '.join(columns)} FROM {self._rows}"

    def learn_from(self, error: str) -> bool:
        """Whether the error was about a cell that a wider type will fit on the next try."""
        misfit = _MISFIT.search(error)
        if not misfit:
            return False
        index, cell = int(misfit[1]), bytes.fromhex(misfit[2]).decode()
        before = self._expression(index)
        self._seen[index][cell] += 1
        if self._expression(index) == before:
            name, wanted = self._names[index], _WANTED.get(self._type(index), "a date written as YYYY-MM-DD")
            hint = f"mend it, or add `types: {{{name}: text}}` under `data` and convert it in the query"
            if re.fullmatch("-?[0-9]+,[0-9]+", cell):
                hint = f'if that is a decimal comma, add `decimal: ","`; or else {hint}'
            raise BlockError(f"{quoted(cell)} in the column {quoted(name)} is not {wanted}; {hint}")
        return True

    def _expression(self, index: int) -> str:
        cell = quoted_name(self._names[index])
        if index not in self._seen or (sql_type := self._type(index)) == "VARCHAR":
            return cell
        misfit = f"error('misfit {index}:' || hex({cell}))"
        is_blank = self._is_blank(index)
        if not sql_type:
            return f"CASE WHEN {is_blank} THEN NULL ELSE {misfit} END"
        fits = f"regexp_full_match({cell}, {literal(self._patterns[sql_type])})"
        value = f"replace({cell}, ',', '.')" if sql_type == "DOUBLE" and self._mark == "," else cell
        return f"CASE WHEN {fits} THEN {value}::{sql_type} WHEN {is_blank} THEN NULL ELSE {misfit} END"

    def _is_blank(self, index: int) -> str:
        cell, blanks = quoted_name(self._names[index]), sorted(filter(is_missing, self._seen[index]))
        return f"{cell} IS NULL" + (f" OR {cell} IN {literals(blanks)}" if blanks else "")

    def _type(self, index: int) -> str:
        """The narrowest type that fits the most cells, if it fits over half. Empty if no cell is filled."""
        if declared := self._declared.get(self._names[index]):
            return declared
        cells = Counter({cell: count for cell, count in self._seen[index].items() if not is_missing(cell)})
        if not cells:
            return ""
        fitting = {
            name: sum(cells[cell] for cell in filter(re.compile(pattern).fullmatch, cells))
            for name, pattern in self._patterns.items()
        }
        best = max(fitting, key=fitting.__getitem__)
        # Leading zeros make codes, even of the cells that have none.
        has_codes = any(re.fullmatch("0[0-9]+|[0-9]{19,}", cell) for cell in cells)
        if has_codes:
            return "VARCHAR"
        if 2 * fitting[best] > cells.total():
            return best
        # Cells such as 1,5 or $4 would sort wrongly as text, so as DOUBLE they are an error where used.
        is_numeric = 2 * sum(cells[cell] for cell in filter(looks_like_number, cells)) > cells.total()
        return "DOUBLE" if is_numeric else "VARCHAR"


def _refuse_dates_as_text(name: str, cells: list[str], sql: str) -> None:
    """As text, 12/31/2025 comes after 01/15/2026."""
    own = rf'"?{re.escape(name)}"?'
    is_by_size = re.search(rf"(?i)\b(min|max)\(\s*{own}\s*\)|(?<!\w){own}\s*(<(?!>)|>|between\b)", sql)
    if is_by_size and "strptime" not in sql.lower() and all(map(_YEAR_LAST.match, cells)):
        problem = (
            f"{quoted(name)} has dates such as {quoted(cells[0])}, which the query would compare as text"
        )
        raise BlockError(f"{problem}; convert them with `strptime`, or use an `sql` step")


def _refuse_open_point(name: str, cells: list[str]) -> None:
    with_point = [cell for cell in cells if "." in cell]
    if with_point and all(map(_THOUSANDS.fullmatch, with_point)):
        problem = f"{quoted(name)} has {quoted(with_point[0])}, and nothing settles its decimal mark"
        raise BlockError(
            f"{problem}; add `decimal: '.'` under `data`, or `decimal: ','` and use an `sql` step"
        )
