"""Embedded images, sound, film and PDFs."""

import posixpath
import re
from html import escape

_IMAGES = {".apng", ".avif", ".bmp", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
_AUDIO = {".3gp", ".aac", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav"}
_VIDEO = {".m4v", ".mkv", ".mov", ".mp4", ".ogv", ".webm"}
_FILM_SITE = re.compile(r"https?://(www\.|m\.)?(youtube\.com|youtu\.be|vimeo\.com)/")
_SIZE = re.compile(r"(?:^|\|)\s*(\d{1,5})(?:x(\d{1,5}))?\s*$")


def remote_media_html(url: str, caption: str) -> str:
    """A film site's player would run that site's scripts, so it is a link. An unknown address is an image."""
    if _FILM_SITE.match(url):
        return f'<a href="{escape(url)}">{escape(caption or url)}</a>'
    path = re.split("[?#]", url)[0]
    is_known = posixpath.splitext(path)[1].lower() in _IMAGES | _AUDIO | _VIDEO
    return media_html(url, path if is_known else "image.png", caption)


def media_html(url: str, path: str, caption: str) -> str:
    """`caption` may end in a size, as in `A map|300x200`."""
    ending, name = posixpath.splitext(path)[1].lower(), posixpath.basename(path)
    size = ""
    if match := _SIZE.search(caption):
        caption = caption[: match.start()]
        size = f' width="{match[1]}"' + (f' height="{match[2]}"' if match[2] else "")
    source, label = escape(url), escape(caption.strip() or name)
    link = f'<a href="{source}">{label}</a>'
    if ending in _IMAGES:
        return f'<img src="{source}" alt="{label}"{size} loading="lazy">'
    if ending in _AUDIO:
        return f'<audio controls preload="metadata" src="{source}" aria-label="{label}">{link}</audio>'
    if ending in _VIDEO:
        return f'<video controls preload="metadata" src="{source}" aria-label="{label}"{size}>{link}</video>'
    if ending == ".pdf":
        return (
            f'<object class="pdf" type="application/pdf" data="{source}" aria-label="{label}">{link}</object>'
        )
    return link
