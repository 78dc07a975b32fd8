"""How to mend YAML that does not parse, in terms of the line that was written."""

import re

from glass.errors import quoted

_KEY = r"^[ -]*[\w ]+: +"
# Hints by a pattern for the faulty line.
_BY_LINE = {
    r"^ *\t": "indent with spaces, not tabs",
    r"^[ -]*\w+:[^\s/]": "write `key: value`, with a space after the colon",
    rf"{_KEY}[\[{{](?:[^'\"]*[ ,\[{{])?#": "put quotes around a value that starts with #",
    rf"{_KEY}!\[\[": "leave out the ! before a link",
    rf"{_KEY}\[[^\]]*\]\(": "put quotes around a value that starts with [",
    rf"{_KEY}[“‘].*: ": "use straight quotation marks",
    rf"{_KEY}(\"[^\"]*\"|'[^']*'|\[[^\]]*\])(?: *[-+*/<>=!?&|]|[.\[])": (
        "a value that starts with a quote or [ must be quoted whole, in the other kind of quotes"
    ),
    rf"{_KEY}\{{.*: +[^\s'\"\[{{][^,{{}}]*(\[| \? )": (
        "within { }, put quotes around an expression that holds brackets, commas or `? :`"
    ),
}
_BY_PROBLEM = {
    "cannot start any token": "indent with spaces, not tabs, and quote a value that starts with @, % or `",
    "mapping values are not allowed": "quote a value that holds ': ', and line up the keys of one level",
    "did not find expected key": "line up the keys of one level, and quote a value whole or not at all",
    "did not find expected ','": "close the bracket, or quote a value that holds brackets, ? or ': '",
    "did not find expected '-'": "start each item of the list with `- `, and line the dashes up",
    "unexpected end of stream": "close the quotation mark",
    "could not find expected ':'": "write `key: value`, with a space after the colon",
    "alphabetic or numeric": "quote a value that starts with * or &",
    "unknown escape character": "use single quotes around text with backslashes",
}


def explained(problem: str, text: str, line: int, may_show: bool) -> tuple[str, int]:
    """A hint for the `problem`, and the line to mend. Only with `may_show` is the text itself quoted."""
    above, written = (each[:300] for each in ["", "", *text.split("\n")][line : line + 2])
    if "mapping values" in problem:
        if re.match(r" *\w+:\S+$", above):
            return "write `key: value`, with a space after the colon", line - 1
        if pair := re.match(rf"({_KEY})([^\s'\"“‘\[{{].*: .*)", written):
            mark = "'" if '"' in pair[2] else '"'
            mended = quoted(f"{mark}{pair[2].strip()}{mark}", 100)[1:-1] if may_show else '"a: b"'
            return f"quote a value that holds ': ', as in {mended}", line
        if re.match(rf"{_KEY}\S", above):
            return "this line is indented too far; line up the keys of one level", line
    if "expected ':'" in problem and above.rstrip().endswith("|"):
        return "indent the lines after `|` further than its key", line
    for pattern, hint in _BY_LINE.items():
        if re.search(pattern, written):
            return hint, line
    for symptom, hint in _BY_PROBLEM.items():
        if symptom in problem:
            return f"{problem}; {hint}", line
    return problem, line


def lone_key(key: str, before: str) -> str:
    """For words in `{ }` that have no value. `before` is the value before their comma."""
    if re.fullmatch(r"\.\d+~?[a-z%]", key) and not before:
        return f'within {{ }}, a comma ends a value; put the format in quotes, as in ",{key}"'
    if re.match(r"[\w ]+:", key) or not before:
        return f"{quoted(key)} has no value; write `key: value`, with a space after the colon"
    problem = f"within {{ }}, the comma ends the value {quoted(before)} before {quoted(key)}"
    return f"{problem}; put the whole value in quotes, or a list in [ ]"
