"""Embedded images, audio, video and PDFs."""

import posixpath
import re
from html import escape
from io import BytesIO

lazy import imagesize

from glass.errors import BlockError
from glass.memo import derived
from glass.vault import Vault
from glass.vault.files import read_bytes

ImageSize = tuple[int, int]

_IMAGES = {".apng", ".avif", ".bmp", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
_AUDIO = {".3gp", ".aac", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav"}
_VIDEO = {".m4v", ".mkv", ".mov", ".mp4", ".ogv", ".webm"}
_DOCUMENTS = {".base", ".canvas", ".csv", ".docx", ".excalidraw", ".pdf", ".pptx", ".txt", ".xlsx", ".zip"}
_VIDEO_SITE = re.compile(r"https?://(www\.|m\.)?(youtube\.com|youtu\.be|vimeo\.com)/")
_SIZE = re.compile(r"(?:^|\|)\s*(\d{1,5})(?:x(\d{1,5}))?\s*$")
_SVG_WITH_A_WIDTH = re.compile(rb"""<svg\b[^<>]*\swidth=["'][\d.]+(?:px|pt|mm|cm|in)?["']""")


def is_file_name(name: str) -> bool:
    """Whether the name ends as an attachment's does. A note's name may have a dot too, as in `Node.js`."""
    return posixpath.splitext(name)[1].lower() in _IMAGES | _AUDIO | _VIDEO | _DOCUMENTS


@derived
def image_size(vault: Vault, path: str) -> ImageSize | None:
    """The size that a browser shows, after any EXIF rotation. None if the file gives no size."""
    ending = posixpath.splitext(path)[1].lower()
    try:
        content = read_bytes(vault, path) if ending in _IMAGES else b""
    except BlockError:
        return None  # Copying the file reports it.
    if ending == ".svg" and not _SVG_WITH_A_WIDTH.search(content):
        return None  # It fills the column.
    width, height = map(round, imagesize.get(BytesIO(content)))
    return (width, height) if width > 0 and height > 0 else None


def remote_media_html(url: str, caption: str) -> str:
    """A video site's player would run its scripts, so it becomes a link. The default is an image."""
    if _VIDEO_SITE.match(url):
        return f'<a href="{escape(url)}">{escape(caption or url)}</a>'
    path = re.split("[?#]", url)[0]
    is_known = posixpath.splitext(path)[1].lower() in _IMAGES | _AUDIO | _VIDEO
    return media_html(url, path if is_known else "image.png", caption)


def media_html(url: str, path: str, caption: str, own_size: ImageSize | None = None) -> str:
    """`caption` may end in a size, as in `A map|300x200`."""
    ending, name = posixpath.splitext(path)[1].lower(), posixpath.basename(path)
    width = height = 0
    if match := _SIZE.search(caption):
        caption, width, height = caption[: match.start()], int(match[1]), int(match[2] or 0)
    size = _size_attributes(width, height, own_size)
    source, label = escape(url), escape(caption.strip() or name)
    link = f'<a href="{source}">{label}</a>'
    if ending in _IMAGES:
        # An image of unknown height shifts the text when it loads, so it is not loaded lazily.
        loading = ' loading="lazy"' if height or own_size else ""
        return f'<img src="{source}" alt="{label}"{size}{loading}>'
    if ending in _AUDIO:
        return f'<audio controls preload="metadata" src="{source}" aria-label="{label}">{link}</audio>'
    if ending in _VIDEO:
        return f'<video controls preload="metadata" src="{source}" aria-label="{label}"{size}>{link}</video>'
    if ending == ".pdf":
        return (
            f'<object class="pdf" type="application/pdf" data="{source}" aria-label="{label}">{link}</object>'
        )
    return link


def _size_attributes(width: int, height: int, own_size: ImageSize | None) -> str:
    """`width` and `height` are those that the note asks for, or zero."""
    if height:
        return f' width="{width}" height="{height}"'
    if own_size is None:
        return f' width="{width}"' if width else ""
    width = width or own_size[0]
    height = max(1, round(width * own_size[1] / own_size[0]))
    # The attributes keep its room until it arrives. The style keeps its shape in a narrower column.
    return f' width="{width}" height="{height}" style="height:auto"'
