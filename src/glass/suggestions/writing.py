"""A block's keys as YAML in which every name stays the text that it is."""

import re
import sys

import yaml

from glass.suggestions.charts import BlockKeys

_PLAIN = re.compile(r"[^\W\d][\w./-]*(?: [\w./-]+)*")
_ORDER = ("type", "title", "x", "y", "color", "name", "layout", "data")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    """PyYAML itself quotes `no` and `null`. Double quotes keep line breaks and control characters inert."""
    style = None if _PLAIN.fullmatch(text) else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text.replace("${", "$${"), style)


_Dumper.add_representer(str, _represent_text)


def block_text(keys: BlockKeys) -> str:
    if title := " ".join(keys.get("title", "").replace("`", "'").replace("_", " ").split()):
        keys = keys | {"title": title[0].upper() + title[1:]}
    lines = [f"{key}: {_flow(keys[key])}" for key in _ORDER if key in keys]
    if steps := keys.get("transformations"):
        lines += ["transformations:", *(f"  - {_flow(step)[1:-1]}" for step in steps)]
    return "".join(f"{line}\n" for line in lines)


def _flow(value: object) -> str:
    """The value on one line. It is dumped inside a list, since PyYAML adds a `...` line to a lone scalar."""
    options = {"default_flow_style": True, "allow_unicode": True, "sort_keys": False, "width": sys.maxsize}
    return str(yaml.dump([value], Dumper=_Dumper, **options)).strip()[1:-1]  # type: ignore[call-overload]
