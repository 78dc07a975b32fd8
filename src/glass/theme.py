"""Themes: one TOML file that styles a page and its charts together."""

import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from glass.color import HEX, Paint, mix, readable, shades
from glass.errors import UsageError, quoted, unknown

_PACKAGE = Path(__file__).parent
# A wheel carries the themes inside the package; a checkout keeps them at its top.
FOLDER = _PACKAGE / "themes" if (_PACKAGE / "themes").is_dir() else _PACKAGE.parent.parent / "themes"

_FAMILY = r"""\s*(\w[\w -]*|"[\w .-]+"\s*|'[\w .-]+'\s*)"""
_FONTS = re.compile(f"{_FAMILY}(,{_FAMILY})*")


@dataclass(frozen=True)
class Colors:
    background: str
    surface: str
    text: str
    muted: str
    border: str
    accent: str
    error: str
    series: list[str]
    ramp: list[str]
    """Stops from the least value to the greatest."""
    negative: list[str]
    positive: list[str]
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
    line_width: float
    corner_radius: float
    dotted_grid: bool
    patterns: bool
    """Whether series differ by dash and shape as well as by colour."""
    css: str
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


def load_theme(name: str, base: Path) -> Theme:
    """A built-in theme by its name, or the user's own by its path from `base`."""
    path = theme_file(name, base)
    values = _values(path, name)
    light, dark = (Colors(**values[mode]) for mode in ("light", "dark"))
    return Theme(path.stem, values["fonts"], light, dark, ChartStyle(**values["chart"]), values["css"])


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


def _values(path: Path, shown_as: str) -> dict[str, Any]:
    """A file's values, laid over those of the theme that it extends."""
    try:
        text = path.read_text("utf-8-sig")
        own = tomllib.loads(text)
    except OSError as error:
        raise UsageError(f"cannot read the theme {quoted(shown_as)}: {error.strerror}") from None
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise UsageError(f"not valid TOML: {error}", int(line[1]) if line else 1, shown_as) from None
    if path == FOLDER / "default.toml":
        return own
    source = _Source(text, shown_as)
    parent = str(own.get("extends", "default"))
    if parent not in _built_in():
        raise source.mistake(unknown("theme", parent, _built_in()), ["extends"])
    return source.merged({"extends": ""} | _values(_built_in()[parent], parent), own, [])


@dataclass
class _Source:
    text: str
    path: str

    def merged(self, inherited: dict[str, Any], own: dict[str, Any], table: list[str]) -> dict[str, Any]:
        """The inherited values also show what each key takes."""
        values = dict(inherited)
        for key, value in own.items():
            keys = [*table, key]
            if key not in inherited:
                homes = [name for name, part in inherited.items() if isinstance(part, dict) and key in part]
                problem = f"`{key}` belongs under [{homes[0]}]" if homes else unknown("key", key, inherited)
                raise self.mistake(problem, keys)
            if wanted := _wanted(inherited[key], value, table):
                raise self.mistake(f"`{key}` takes {wanted}, not {quoted(value)}", keys)
            if isinstance(value, dict):
                values[key] = self.merged(inherited[key], value, keys)
            else:
                values[key] = f"{inherited[key]}\n{value}" if key == "css" else value
        if "negative" in own and "positive" not in own:
            values["positive"] = values["ramp"]
        return values

    def mistake(self, message: str, keys: list[str]) -> UsageError:
        # tomllib keeps no lines: look for each key after the one that holds it.
        position = 0
        for key in keys:
            pattern = re.compile(rf"""^[^#\n]*?(?<![\w-]){re.escape(key)}["']?\s*[\]=.]""", re.MULTILINE)
            position = found.start() if (found := pattern.search(self.text, position)) else position
        return UsageError(message, self.text.count("\n", 0, position) + 1, self.path)


def _wanted(model: object, value: object, table: list[str]) -> str | None:
    """What a key takes, if `value` is something else."""
    match model:
        case dict():
            return None if isinstance(value, dict) else "a table of keys"
        case bool():
            return None if isinstance(value, bool) else "true or false"
        case int() | float():
            return None if isinstance(value, int | float) and 0 <= value <= 20 else "a number from 0 to 20"
        case list():
            fits = isinstance(value, list) and value and all(HEX.fullmatch(str(each)) for each in value)
            return None if fits else 'a list of colours such as ["#0072b2", "#e69f00"]'
    if table in ([], ["chart"]):
        return None if isinstance(value, str) and "</" not in value else "text without `</`"
    if table == ["fonts"]:
        return None if _FONTS.fullmatch(str(value)) else 'font names such as "Georgia, serif"'
    return None if HEX.fullmatch(str(value)) else 'a colour such as "#0072b2"'
