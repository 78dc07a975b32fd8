"""Themes: one TOML file that styles a page and its charts together."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from glass.errors import UsageError, unknown

_PACKAGE = Path(__file__).parent
# A wheel carries the themes inside the package; a checkout keeps them at its top.
FOLDER = _PACKAGE / "themes" if (_PACKAGE / "themes").is_dir() else _PACKAGE.parent.parent / "themes"


@dataclass(frozen=True)
class Colors:
    background: str
    surface: str
    text: str
    muted: str
    border: str
    accent: str
    series: tuple[str, ...]


@dataclass(frozen=True)
class Theme:
    name: str
    fonts: dict[str, str]
    light: Colors
    dark: Colors
    css: str
    """Rules added after the site's own."""

    def variables(self, colors: Colors) -> str:
        """CSS declarations of `--glass-background`, `--glass-font-body`, `--glass-series-1` and the rest."""
        named = {name: value for name, value in vars(colors).items() if isinstance(value, str)}
        named |= {f"font-{role}": stack for role, stack in self.fonts.items()}
        named |= {f"series-{number}": color for number, color in enumerate(colors.series, 1)}
        return "".join(f"--glass-{name}:{value};" for name, value in named.items())


def load_theme(name: str, base: Path) -> Theme:
    """A built-in theme by its name, or the user's own by its path from `base`."""
    path = theme_file(name, base)
    values = tomllib.loads(path.read_text("utf-8"))
    light, dark = (Colors(**values[mode]) for mode in ("light", "dark"))
    return Theme(path.stem, values["fonts"], light, dark, values.get("css", ""))


def theme_file(name: str, base: Path) -> Path:
    built_in = {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}
    if name in built_in:
        return built_in[name]
    if (base / name).is_file():
        return base / name
    raise UsageError(unknown("theme", name, built_in))
