"""The gallery's blocks, which have every kind of chart."""

import re
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "notes" / "Gallery"
DATA = {f"data/{path.name}": path.read_bytes() for path in FOLDER.glob("data/*")}
BLOCKS = [
    block
    for note in sorted(FOLDER.glob("*.md"))
    for block in re.findall("```data-glass\n(.*?)\n```", note.read_text("utf-8"), re.DOTALL)
]
BY_KIND = {kind[1]: block for block in BLOCKS[::-1] if (kind := re.search(r"(?m)^type: (\S+)", block))}
"""The first of each kind."""


def note(blocks):
    return "".join(f"```data-glass\n{block}\n```\n\n" for block in blocks)
