"""`${NAME}` in a block's strings."""

import re
from collections.abc import Callable

from glass.block.section import Text

_REFERENCE = re.compile(r"\$\$\{|\$\{([^{}]*)\}")


def fill(text: str, kind: type[Text], value_of: Callable[[str], str]) -> str:
    """Put in each variable's value. Within a quoted string of an expression or a query it stays text."""

    def replacement(match: re.Match[str]) -> str:
        if match[1] is None:
            return "${"
        return kind.escape(value_of(match[1].strip()), before=text[: match.start()])

    return _REFERENCE.sub(replacement, text)
