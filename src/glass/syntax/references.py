"""The inside of a `[[wikilink]]`, wherever it is written. Light to import."""

import re

WIKILINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")


def split_alias(inside: str) -> tuple[str, str]:
    target, _, alias = inside.replace("\\|", "|").partition("|")
    return target.strip(), alias.strip()


def unwrap(reference: str) -> tuple[str, bool]:
    """What `[[Note#Heading|alias]]` or a bare path points at, and whether it was a wikilink."""
    match = WIKILINK.fullmatch(reference.strip())
    return (split_alias(match[2])[0], True) if match else (reference.strip(), False)
