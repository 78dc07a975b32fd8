"""A canvas as SVG, with tooltips that need no script, a description, and hooks for the CSS and the script."""

from collections.abc import Sequence

from glass.charts import batches
from glass.charts.context import ChartContext
from glass.charts.layout import Canvas, Layer
from glass.charts.output.finishing import Attributes, Finish, LayerFinish
from glass.charts.output.script_data import ScriptData
from glass.charts.output.spec import CanvasSpec
from glass.resumable import Resumable

_HALO = {"stroke-width": "3", "stroke-linejoin": "round", "paint-order": "stroke"}


def drawn(canvas: Canvas, description: str) -> Resumable[str]:
    context, spec, script_data = canvas.context, CanvasSpec(canvas), ScriptData(canvas)
    layers = {name: _layer_finish(layer, context, script_data) for name, layer in spec.layers.items()}
    trails = list(map(script_data.of_trail, canvas.trails))
    background = None if context.in_page else context.color("background")
    return batches.to_svg(*spec.in_parts(), Finish(layers, trails, description, _root(canvas), background))


def _layer_finish(layer: Layer, context: ChartContext, script_data: ScriptData) -> LayerFinish:
    roles = [each.split() for each in layer.classes or ()]
    by_element: dict[str, Sequence[str]] = {
        "style": layer.styles or (),
        "class": [" ".join([f"glass-{role}" for role in own]) for own in roles],
    }
    if any("halo" in own for own in roles):
        for name, value in ({"stroke": context.color("background")} | _HALO).items():
            by_element[name] = [value if "halo" in own else "" for own in roles]
    if not context.in_page:
        return LayerFinish(layer.role, {}, _tips(layer), by_element)
    by_element |= script_data.of_elements(layer)
    return LayerFinish(layer.role, script_data.of_group(layer), _tips(layer), by_element)


def _tips(layer: Layer) -> Sequence[str]:
    if layer.tips is not None or not layer.readout or layer.keys is None:
        return layer.tips or ()
    keys = layer.keys.tolist()
    return [tip if key >= 0 else "" for key, tip in zip(keys, layer.readout.tips(keys), strict=True)]


def _root(canvas: Canvas) -> Attributes:
    zoom, margin = canvas.context.zoom, canvas.context.margin
    width, height = canvas.width + 2 * margin, canvas.height + 2 * margin
    size = {"width": f"{width:g}", "height": f"{height:g}", "viewBox": f"0 0 {width:g} {height:g}"}
    if not canvas.context.in_page:
        return size
    lengths = {
        "most": zoom,
        "header": f"{canvas.top:.0f}px",
        "above": f"{canvas.top / canvas.width:.1%}",
        "stagger": f"{canvas.stagger:.0f}px",
        "spill": f"{canvas.spill:.0f}px",
        "below": f"{(canvas.spill + canvas.foot * (zoom - 1)) / canvas.width:.1%}",
    }
    style = ";".join(f"--glass-{name}:{length}" for name, length in lengths.items())
    return {"class": "glass-chart", **size, "style": style}
