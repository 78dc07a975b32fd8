"""Made-up pages that every host is given, and a way to run a host."""

import os
import re
import subprocess
import sys
from collections import Counter
from textwrap import indent

from bs4 import BeautifulSoup


def block(data, prefix="", **keys):
    lines = [f"{key}: {value}" for key, value in ({"type": "bar", "x": "k", "y": "v"} | keys).items()]
    text = "\n".join(["```data-glass", "---", *lines, f"data: {data}", "```", ""])
    return indent(text, prefix, lambda line: True)


def labelled(label, prefix="", **keys):
    return block(f"{{source: [{{k: {label}, v: 3}}]}}", prefix, **keys)


BROKEN = labelled("Lost", y="vv")
"""The fault is on its fifth line."""

TABLE = "```dg\ntype: table\ncaption: Made up\ndata: {source: [{k: Cell, v: 3}]}\n```\n"
_TWIN = labelled("Twin", type="line", scales="{y: {domain: [0, 9]}}")

OTHER = """
## Stock

| k | v |
|---|---|
| Tabled | 4 |

```dg
id: shared
data: {source: [{k: Shared, v: 2}]}
```
"""

REPORT = f"""
Opening words.

{block("{file: sales.csv}")}
{block("{file: '../other.md#Stock'}")}
{block("{from: 'other#shared'}")}
- An item

{labelled("Listed", "    ")}
Between.

{labelled("Quoted", "> ")}
````markdown
{labelled("Example")}````

<!--
{labelled("Commented", y="missing")}-->

{_TWIN}
{_TWIN}
{TABLE}
Closing words.
"""
SALES = "k,v\nLisbon,3\nPorto,5\n"
LABELS = ["Lisbon", "Tabled", "Shared", "Listed", "Quoted", "Twin", "Twin"]


def run(*arguments, cwd, **environment):
    """A host's command in a process of its own. Its messages are in `.stdout`."""
    return subprocess.run(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"NO_COLOR": "1", "COLUMNS": "400", "PYTHONUTF8": "1"} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
        check=False,
    )


def soup(page):
    return BeautifulSoup(page if isinstance(page, str) else page.read_text("utf-8"), "html.parser")


def labels(page):
    """The first category of each chart."""
    words = ([text.text for text in chart.select("text")] for chart in soup(page).select(".glass svg"))
    return [next(word for word in each if len(word) > 2 and word.isalpha()) for each in words]


def assert_report(page):
    html = soup(page)
    assert labels(page) == LABELS
    assert html.select("li figure.glass") and html.select("blockquote figure.glass")
    assert [cell.text for cell in html.select(".glass:not(:has(svg)) td")] == ["Cell", "3"]
    assert not html.select(".glass-error, p figure")
    assert [bool(re.search("k: Example", code.text)) for code in html.select("pre")] == [True]
    assert max(Counter(each["id"] for each in html.select(".glass [id]")).values(), default=1) == 1


def is_dark(page):
    """Whether the first chart has the default theme's dark colours."""
    fill = page.locator(".glass .role-mark path").first.evaluate("mark => getComputedStyle(mark).fill")
    return {"rgb(0, 114, 178)": False, "rgb(58, 146, 212)": True}[fill]
