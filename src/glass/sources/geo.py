"""`geo`: the file with a map's outlines."""

from typing import NamedTuple

from glass.block import Text
from glass.errors import BlockError, located, quoted, unknown
from glass.memo import product
from glass.sources.context import SourceContext
from glass.sources.file import not_found
from glass.sources.formats import read_document
from glass.sources.formats.geojson import Feature, read_objects
from glass.sources.options import SourceOptions
from glass.syntax.references import unwrap
from glass.vault import Vault, names
from glass.vault.files import read_bytes
from glass.vault.vault import default_encoding


class _Outlines(NamedTuple):
    objects: dict[str, list[Feature]]
    warnings: tuple[str, ...]


def load(reference: Text, context: SourceContext) -> list[list[Feature]]:
    """The features of each of the file's objects, or only of the one that `file#object` names."""
    vault, note = context.vault, context.note
    target, is_wikilink = unwrap(reference)
    name, _, wanted = target.partition("#")
    with located(reference.line):
        if path := names.find_file(vault, note, reference):
            wanted = wanted if is_wikilink or "#" not in path else ""
        else:
            path = names.find_file(vault, note, f"[[{name}]]" if is_wikilink else name)
        if path is None and name.startswith(("http://", "https://")):
            raise BlockError("`geo` is a file among the notes; download it, and give its path")
        if path is None:
            raise BlockError(not_found(name, is_note=False, vault=vault))
        if names.is_note(path):
            raise BlockError(f"{quoted(name, 200)} is a note; `geo` takes a GeoJSON or TopoJSON file")
        options = SourceOptions(context.limits, default_encoding=default_encoding(vault))
        objects, warnings = _outlines(vault, path, options)
        if wanted and wanted not in objects:
            raise BlockError(unknown("TopoJSON object", wanted, filter(None, objects)))
    for warning in warnings:
        # The `encoding` under `data` is for the rows alone.
        context.warn(warning.replace("under `data` or ", ""), reference.line)
    return [objects[wanted]] if wanted else list(objects.values())


def _weight(outlines: _Outlines) -> int:
    features = [feature for each in outlines.objects.values() for feature in each]
    return sum(100 * len(each.properties) + sum(part.nbytes for part in each.parts) for each in features)


@product(weigh=_weight, on_disk=False)
def _outlines(vault: Vault, path: str, options: SourceOptions) -> _Outlines:
    document, warnings = read_document(read_bytes(vault, path), path, ".json", options)
    return _Outlines(read_objects(document, path, options.limits), warnings)
