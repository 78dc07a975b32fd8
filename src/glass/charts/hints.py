"""What to say when a block names a kind or a column that is not there, or leaves nothing to draw."""

import re

from glass.block import Block
from glass.block.chart import Colored
from glass.block.steps import Aggregate, Rename
from glass.charts.context import ChartContext
from glass.charts.kinds import KINDS
from glass.errors import nearest, quoted
from glass.table.lookup import UnknownColumn, loose

# Other tools' words for what glass draws.
_KINDS = {
    "(stacked|grouped).?(bar|column)s?": "use 'bar' with `color` and `layout`",
    "barh|horizontal.?bar": "use 'bar' with `horizontal: true`",
    "col(umn)?s?": "did you mean 'bar'?",
    "dots?|points?|circle|bubble": "did you mean 'scatter'?",
    "cell|matrix": "did you mean 'heatmap'?",
    "choropleth|geo(shape|json)?": "did you mean 'map'?",
    "kpi|number|metric|stat|card": "did you mean 'value'?",
    "gantt|dumbbell|timeline": "did you mean 'range'?",
    "radar|spider": "did you mean 'radial-area'?",
    "ohlc": "did you mean 'candlestick'?",
    "alluvial|flow": "did you mean 'sankey'?",
    "network|graph|force": "did you mean 'force-directed'?",
    "arc": "did you mean 'pie', or 'arc-diagram'?",
    "box[xy]?": "did you mean 'boxplot'?",
}
_COLOR = re.compile(
    r"#[0-9a-f]{3,8}|(rgb|hsl)a?\(.*|tomato|teal|black|white|"
    r"[a-z]*(red|orange|yellow|green|blue|purple|pink|brown|gr[ae]y)",
    re.IGNORECASE,
)


def unknown_kind(name: str) -> str:
    hint = next((words for pattern, words in _KINDS.items() if re.fullmatch(pattern, name.lower())), "")
    if not hint and (match := nearest(name, KINDS)):
        hint = f"did you mean {quoted(match)}?"
    sentence = hint if hint.endswith("?") else f"{hint}."
    opening = f"{sentence} It" if hint else "it"
    return f"glass does not draw the type {quoted(name)}; {opening} draws {', '.join(KINDS)}"


def unknown_column(error: UnknownColumn, block: Block, settings: object) -> str:
    """A chart sees the final rows, so a step may be why a column is not there."""
    name = error.reference
    problem = f"unknown column {quoted(name)}"
    if isinstance(settings, Colored) and name == settings.color and _COLOR.fullmatch(name):
        hint = f"`color` names a column, so write `scales: {{color: {{range: [{quoted(name)}]}}}}`"
        return f"{problem}; {hint} for one colour"
    for number, step in reversed(list(enumerate(block.transformations, 1))):
        if isinstance(step, Rename):
            for old, new in step.mapping.items():
                if loose(old) == loose(name):
                    return f"{problem}; step {number} renames it, so write {quoted(new)}"
        if isinstance(step, Aggregate):
            return f"{error.message} (step {number} keeps only its `groupBy` columns and its results)"
    return error.message


def no_values(context: ChartContext, settings: object) -> str:
    problem = "no row has a value that the chart can draw"
    for name in getattr(settings, "y", ()):
        if context.table.column(name).cells.isna().all():
            hint = "if it is derived from columns with blanks, fill them as in `(a ?? 0) - (b ?? 0)`"
            return f"{problem}: {quoted(name)} is missing in every row; {hint}"
    return problem
