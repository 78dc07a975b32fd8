"""The script that lets a reader point at, sort and filter figures. `make script` bundles it from script/."""

import json
from pathlib import Path

from glass.memo import derived
from glass.vault import Vault
from glass.vault.vault import page_settings, words

_WORDS = ("arrow_keys", "more_series", "dots_picked", "filter_rows", "row_count", "some_rows")


@derived
def figure_script(vault: Vault) -> str:
    """Empty with `interactive = false`. It can stand in a file or in a `<script>` element."""
    settings = page_settings(vault)
    if not settings.interactive:
        return ""
    phrases = {name: getattr(words(vault), name) for name in _WORDS}
    locale = (settings.locale or settings.language).replace("_", "-")
    arguments = json.dumps([phrases, locale]).replace("<", "\\u003c")
    bundle = Path(__file__).with_name("figure.min.js").read_text("utf-8")
    return f"((words,locale)=>{{{bundle}}})(...{arguments});"


def script_element(script: str) -> str:
    return f"<script>{script}</script>" if script else ""
