"""Excalidraw's drawings. Only the plugin can draw one, so a page shows the picture that it exports."""

from glass.site.links import Target, target_of
from glass.vault import Vault
from glass.vault.names import files_at, fold
from glass.vault.notes import properties

NO_PICTURE = "has no picture to show; in Excalidraw's settings, turn on Auto-export SVG, and save it again"
_ENDINGS = (".svg", ".light.svg", ".png", ".light.png", ".dark.svg", ".dark.png")


def is_drawing(vault: Vault, target: Target) -> bool:
    if target.kind == "note":
        return "excalidraw-plugin" in properties(vault, target.path)
    return target.kind == "attachment" and fold(target.path).endswith(".excalidraw")


def picture_of(vault: Vault, drawing: str) -> str | None:
    """`a.excalidraw.md` is exported as `a.excalidraw.svg`, and the older `a.excalidraw` as `a.svg`."""
    stem = drawing.rpartition(".")[0]
    beside = (path for ending in _ENDINGS for path in files_at(vault, stem + ending))
    return next((path for path in beside if target_of(vault, "", path, True).kind == "attachment"), None)
