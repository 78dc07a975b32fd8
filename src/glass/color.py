"""Arithmetic on hex colours: ramps, and text that can be read on or beside a mark."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self

from glass.validation.model import Parsed

HEX = re.compile(r"#([0-9a-fA-F]{3}){1,2}")
HexColor = Annotated[str, Parsed.by_pattern(HEX, 'a colour such as "#0072b2"')]
SHADES = 12
_READABLE = 4.5  # The contrast that WCAG asks of small text.


class Paint(NamedTuple):
    fill: str
    on: str
    """For text on the fill."""
    ink: str
    """For text beside it."""

    @classmethod
    def of(cls, fill: str, ink: str) -> Self:
        return cls(fill, _opposite(fill), ink)


def is_clear(fill: str) -> bool:
    """Whether a colour is wholly transparent."""
    return fill.startswith("#") and fill[7:] == "00"


def six_digits(color: str) -> str:
    """One spelling for each colour: `#ffaa00` for `#FA0`."""
    return f"#{_channels(color).hex()}"


def readable(color: str, background: str) -> str:
    """The colour, made just dark or light enough to write with."""
    opposite = _opposite(background)
    inks = (mix(color, opposite, tenths / 10) for tenths in range(11))
    return next(ink for ink in inks if contrast(ink, background) >= _READABLE)


def shades(stops: Sequence[str], count: int = SHADES) -> list[str]:
    """Even steps from the first stop to the last."""
    last = len(stops) - 1
    places = (divmod(step * last / max(count - 1, 1), 1) for step in range(count))
    return [mix(stops[int(stop)], stops[min(int(stop) + 1, last)], share) for stop, share in places]


def mix(first: str, second: str, share: float) -> str:
    pairs = zip(_channels(first), _channels(second), strict=True)
    return "#" + bytes(round(one + (other - one) * share) for one, other in pairs).hex()


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _opposite(color: str) -> str:
    return max("#fff", "#000", key=lambda text: contrast(text, color))


def _luminance(color: str) -> float:
    shares = (channel / 255 for channel in _channels(color))
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(color: str) -> bytes:
    digits = color[1:]
    return bytes.fromhex("".join(digit * 2 for digit in digits) if len(digits) == 3 else digits[:6])
