"""The CSS for figures in a page that is not ours."""

from functools import reduce

from glass.figure_style import figure_css
from glass.memo import derived
from glass.vault import Vault
from glass.vault.vault import theme

_DARK = (
    '[data-md-color-scheme="slate"]',  # Material, Zensical
    '[data-theme="dark"]',  # Furo, PyData
    '[data-bs-theme="dark"]',  # MkDocs, Bootstrap
    "html.dark",  # Tailwind
    "body.dark",
)
_LIGHT = ('[data-md-color-scheme="default"]', '[data-theme="light"]', '[data-bs-theme="light"]')
_AS_THE_SYSTEM = '[data-theme="auto"]'
_PAGE_COLORS = (
    "--md-default-bg-color",
    "--color-background-primary",
    "--pst-color-background",
    "--bs-body-bg",
)
# Material centres a figure and shrinks it to its caption, by a rule that outranks a lone class.
_OVER_THE_HOST = "figure.glass.glass{width:auto;margin-inline:0;text-align:start}"


@derived
def stylesheet(vault: Vault) -> str:
    """Figures take the page's `color-scheme`, so they are dark only in a page that is."""
    chosen = theme(vault)
    light, dark = (_declared(chosen.variables(colors)) for colors in (chosen.light, chosen.dark))
    both = {
        name: f"light-dark({value},{dark[name]})" if value != dark[name] else value
        for name, value in light.items()
    }
    # Gaps between marks, and a table's header, are painted in the colour of the page behind them.
    both["--glass-background"] = reduce(
        lambda otherwise, name: f"var({name},{otherwise})", reversed(_PAGE_COLORS), both["--glass-background"]
    )
    return (
        f".glass{{{_declarations(light)}}}\n"
        f"@supports (color:light-dark(red,red)){{.glass{{{_declarations(both)}}}}}\n"
        f":is({','.join(_LIGHT)}) .glass{{color-scheme:light}}\n"
        f"@media screen{{{_AS_THE_SYSTEM} .glass{{color-scheme:light dark}}"
        f":is({','.join(_DARK)}) .glass{{color-scheme:dark}}}}\n"
        f"{_OVER_THE_HOST}\n{figure_css(chosen)}"
    )


def _declared(declarations: str) -> dict[str, str]:
    return dict(each.split(":", 1) for each in declarations.split(";") if each)


def _declarations(values: dict[str, str]) -> str:
    return "".join(f"{name}:{value};" for name, value in values.items())
