"""Which character stands between the cells of a text file."""

import csv
import re
from collections import Counter
from itertools import groupby, islice
from operator import itemgetter

from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.table.cells.numbers import looks_like_number

# If two fit equally the earlier wins, since it is less likely to be part of a cell.
_CANDIDATES = "\t;,|"
_BY_NAME = {"\\t": "\t", "tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|"}
_SAMPLE_ROWS = 60
_LINE = re.compile(r"[^\r\n]+[\r\n]?")


def given_separator(written: Text) -> str:
    separator = _BY_NAME.get(written.lower(), str(written))
    if not re.fullmatch(r"[\x01-\x7f]", separator) or separator in '"\r\n':
        hint = "such as ';' or '|', or the word tab"
        raise BlockError(f"`separator` is one ASCII character, {hint}, not {quoted(written)}", written.line)
    return separator


def find_separator(sample: str, ending: str) -> str:
    """The candidate that splits the most rows in succession, and then the most rows alike."""
    usual = "\t" if ending == ".tsv" else ","
    # Chinese banks end cells with a tab, so that a spreadsheet leaves long numbers alone.
    sample = re.sub(r'\t(?="?,)', "", sample) if "\t" in sample else sample
    candidates = [each for each in _CANDIDATES if each in sample]
    if set(candidates) <= {usual} and not _is_one_column_of_numbers(sample):
        return usual
    widths = {each: row_widths(sample, each) for each in candidates}
    # One row with a semicolon in a list of remarks does not make two columns.
    splitting = [
        each for each, found in widths.items() if found and (found[0] > 1 or _longest_run(found) > 1)
    ]
    best = max(
        splitting, key=lambda each: (_longest_run(widths[each]), _most_alike(widths[each])), default=usual
    )
    if best == "," and "," in sample and _is_one_column_of_numbers(sample):
        return ";"
    return best


def row_widths(sample: str, separator: str) -> list[int]:
    """How many cells each of the first rows has, leaving out blank lines."""
    rows = csv.reader(map(itemgetter(0), _LINE.finditer(sample)), delimiter=separator)
    return list(map(len, islice(filter(None, rows), _SAMPLE_ROWS)))


def _longest_run(widths: list[int]) -> int:
    return max((len(list(run)) for is_split, run in groupby(widths, lambda n: n > 1) if is_split), default=0)


def _most_alike(widths: list[int]) -> int:
    return max(Counter(width for width in widths if width > 1).values(), default=0)


def _is_one_column_of_numbers(sample: str) -> bool:
    """Whether the commas are decimal ones: the header has none, and each line with one is a number."""
    if re.match(r"\s*+[^\r\n,]*+,", sample):
        return False
    return all(looks_like_number(line) for line in sample.splitlines()[:_SAMPLE_ROWS] if "," in line)
