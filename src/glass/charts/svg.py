"""Finishes Vega's SVG: tooltips that need no script, a description, and the hooks of figure.css."""

import re
from html import escape

from glass.charts.canvas import Canvas, Note
from glass.charts.text import LINE, SIZE, SPACE_BREAK

# Vega escapes `<`, `>` and `"` in attributes, and `<` and `>` in text, so users' words cannot match these.
_TIP = re.compile(r'<(path|line) aria-label="([^"]*)" role="[^"]*" aria-roledescription="[^"]*"([^>]*)/>')
_IDLE = re.compile(r'<path class="(?:back|fore)ground"[^>]*/>')
_GROUP_ROLE = re.compile(r'(<g class="[^"]*") role="[^"]*" aria-roledescription="[^"]*"')
_FONT = re.compile(r'(<text [^>]*?) font-family="[^"]*"')
_NOTES = '<g class="mark-text role-mark notes_marks"'
_LEGEND = '<g class="mark-symbol role-mark legend_marks"'


def finish(svg: str, canvas: Canvas, description: str) -> str:
    request = canvas.request
    root, _, body = svg.partition(">")
    body = _IDLE.sub("", body)
    body = _GROUP_ROLE.sub(lambda group: group[1], body)
    body = _TIP.sub(lambda mark: f"<{mark[1]}{mark[3]}><title>{mark[2]}</title></{mark[1]}>", body)
    body = body.replace(_LEGEND, '<g class="mark-symbol role-legend-symbol"')
    # A wrapped label still reads, copies and searches as the words that it was made from.
    body = body.replace(f"{SPACE_BREAK}</tspan>", '</tspan><tspan font-size="0.1"> </tspan>')
    marks, _, notes = body.partition(_NOTES)
    if notes:
        first, *texts = notes.split("<text ")
        tags = (
            f"<text {_attributes(note, canvas)}{text}"
            for note, text in zip(canvas.texts(), texts, strict=True)
        )
        body = f'{marks}<g class="mark-text role-notes"{first}{"".join(tags)}'
    label = f'role="img" aria-label="{escape(description)}"'
    if not request.in_page:
        return f"{root} {label}><desc>{escape(description)}</desc>{body}"
    body = _FONT.sub(lambda text: text[1], body)
    body = body.replace(f'<tspan x="0" dy="{LINE}">', f'<tspan x="0" dy="{LINE / SIZE:.2f}em">')
    lengths = {
        "most": request.zoom,
        "header": f"{canvas.top:.0f}px",
        "above": f"{canvas.top / canvas.width:.1%}",
        "stagger": f"{canvas.stagger:.0f}px",
        "spill": f"{canvas.spill:.0f}px",
        "below": f"{(canvas.spill + canvas.foot * (request.zoom - 1)) / canvas.width:.1%}",
    }
    style = ";".join(f"--glass-{name}:{length}" for name, length in lengths.items())
    size = f'width="{canvas.width}" height="{canvas.height}" viewBox="0 0 {canvas.width} {canvas.height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="glass-chart" {size} {label} style="{style}">{body}'
    )


def _attributes(note: Note, canvas: Canvas) -> str:
    roles = note.role.split()
    attributes = f'class="{" ".join(f"glass-{role}" for role in roles)}" ' if roles else ""
    if "halo" in roles:
        halo = canvas.request.color("background")
        attributes += f'stroke="{halo}" stroke-width="3" stroke-linejoin="round" paint-order="stroke" '
    return attributes
