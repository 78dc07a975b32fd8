"""`geo`: the file with a map's outlines."""

from glass.block import Text
from glass.errors import BlockError, located, quoted, unknown
from glass.memo import product
from glass.sources.context import Context
from glass.sources.file import not_found
from glass.sources.formats import read_document
from glass.sources.formats.geojson import Feature, read_objects
from glass.sources.options import Options
from glass.syntax.references import unwrap
from glass.vault import Vault, names
from glass.vault.files import read_bytes
from glass.vault.vault import default_encoding


def load(reference: Text, context: Context) -> list[list[Feature]]:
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
        objects = _objects(vault, path, Options(context.limits, default_encoding=default_encoding(vault)))
        if wanted and wanted not in objects:
            raise BlockError(unknown("TopoJSON object", wanted, filter(None, objects)))
    return [objects[wanted]] if wanted else list(objects.values())


def _weight(objects: dict[str, list[Feature]]) -> int:
    features = [feature for each in objects.values() for feature in each]
    return sum(100 * len(each.properties) + sum(part.nbytes for part in each.parts) for each in features)


@product(weigh=_weight, on_disk=False)
def _objects(vault: Vault, path: str, options: Options) -> dict[str, list[Feature]]:
    return read_objects(read_document(read_bytes(vault, path), path, ".json", options), path, options.limits)
