"""Themes: one TOML file that styles a page and its charts together."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from glass.color import HexColor, Paint, mix, readable, shades
from glass.errors import UsageError, quoted, unknown
from glass.validation.model import Between, NotEmpty, Parsed
from glass.validation.toml import TomlFile

_PACKAGE = Path(__file__).parent
# A wheel carries the themes inside the package; a checkout keeps them at its top.
FOLDER = _PACKAGE / "themes" if (_PACKAGE / "themes").is_dir() else _PACKAGE.parent.parent / "themes"

_FAMILY = r"""\s*(-?\w[\w -]*|"[\w .-]+"\s*|'[\w .-]+'\s*)"""
_FONTS = re.compile(f"{_FAMILY}(,{_FAMILY})*")

_FontList = Annotated[str, Parsed.by_pattern(_FONTS, 'font names such as "Georgia, serif"')]
_Palette = Annotated[list[HexColor], NotEmpty('a list of colours such as ["#0072b2", "#e69f00"]')]
_Pixels = Annotated[float, Between(0, 20)]
# `</` could end the page's <style>.
_Css = Annotated[str, Parsed(lambda css: None if "</" in css else css, "text without `</`")]


@dataclass(frozen=True)
class Colors:
    background: HexColor
    surface: HexColor
    text: HexColor
    muted: HexColor
    border: HexColor
    accent: HexColor
    error: HexColor
    series: _Palette
    ramp: _Palette
    """Stops from the least value to the greatest."""
    negative: _Palette
    positive: _Palette
    """Stops from zero downwards and upwards, for values on both sides of it."""

    @property
    def faint(self) -> str:
        """The grey of marks that are not highlighted."""
        return mix(self.muted, self.background, 0.6)

    @cached_property
    def paints(self) -> dict[str, list[Paint]]:
        """The colours of marks, by the name of their variables."""
        return {
            "series": [Paint.of(fill, readable(fill, self.background)) for fill in self.series],
            "ramp": [Paint.of(fill, self.text) for fill in shades(self.ramp)],
            "positive": [Paint.of(fill, self.text) for fill in shades(self.positive)],
            "negative": [Paint.of(fill, self.text) for fill in shades(self.negative)],
        }


@dataclass(frozen=True)
class ChartStyle:
    line_width: _Pixels
    corner_radius: _Pixels
    dotted_grid: bool
    patterns: bool
    """Whether series differ by dash and shape as well as by colour."""
    css: _Css
    """Rules for figures, which also reach other generators' pages."""


@dataclass(frozen=True)
class Theme:
    name: str
    fonts: dict[str, str]
    light: Colors
    dark: Colors
    chart: ChartStyle
    css: str
    """Rules added after the site's own."""

    def variables(self, colors: Colors) -> str:
        """CSS declarations of `--glass-background`, `--glass-font-body`, `--glass-series-1` and the rest."""
        named = {name: value for name, value in vars(colors).items() if isinstance(value, str)}
        named["faint"] = colors.faint
        named |= {f"font-{role.replace('_', '-')}": stack for role, stack in self.fonts.items()}
        for name, paints in colors.paints.items():
            for number, paint in enumerate(paints, 1):
                named |= {f"{name}-{number}": paint.fill, f"on-{name}-{number}": paint.on}
        named |= {
            f"ink-series-{number}": paint.ink for number, paint in enumerate(colors.paints["series"], 1)
        }
        return "".join(f"--glass-{name}:{value};" for name, value in named.items())


class _Fonts(NamedTuple):
    body: _FontList
    heading: _FontList
    code: _FontList
    chart: _FontList
    chart_title: _FontList


class _ThemeFile(NamedTuple):
    css: _Css
    fonts: _Fonts
    chart: ChartStyle
    light: Colors
    dark: Colors
    extends: str = "default"


def load_theme(name: str, base: Path) -> Theme:
    """A built-in theme by its name, or the user's own by its path from `base`."""
    path = theme_file(name, base)
    file = _open(path, name)
    keys = file.validated(_with_inherited(path, file))
    return Theme(path.stem, keys.fonts._asdict(), keys.light, keys.dark, keys.chart, keys.css)


def theme_file(name: str, base: Path) -> Path:
    built_in = _built_in()
    if name in built_in:
        return built_in[name]
    if (base / name).is_file():
        return base / name
    if name.endswith(".toml"):
        raise UsageError(f"cannot find the theme file {quoted(name)}")
    raise UsageError(unknown("theme", name, built_in))


def _built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}


def _open(path: Path, shown_as: str) -> TomlFile[_ThemeFile]:
    try:
        return TomlFile(path.read_text("utf-8-sig"), shown_as, _ThemeFile)
    except OSError as error:
        raise UsageError(f"cannot read the theme {quoted(shown_as)}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError("a theme must be saved as UTF-8", 1, shown_as) from None


def _with_inherited(path: Path, file: TomlFile[_ThemeFile]) -> dict[str, Any]:
    """A file's values, laid over those of the theme that it extends."""
    if path == FOLDER / "default.toml":
        return file.values
    parent, built_in = str(file.values.get("extends", "default")), _built_in()
    if parent not in built_in:
        raise file.error_at(("extends",), unknown("theme", parent, built_in))
    return _merged(_with_inherited(built_in[parent], _open(built_in[parent], parent)), file.values)


def _merged(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    values = inherited | own
    for key in inherited.keys() & own.keys():
        if isinstance(inherited[key], dict) and isinstance(own[key], dict):
            values[key] = _merged(inherited[key], own[key])
        elif key == "css" and isinstance(own[key], str):
            values[key] = "\n".join(filter(None, (inherited[key], own[key])))
    if "negative" in own and "positive" not in own and "ramp" in inherited:
        values["positive"] = values["ramp"]
    return values
