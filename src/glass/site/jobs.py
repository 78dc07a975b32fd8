"""The jobs that a site is made of, and the bundle that each one gives."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from glass.errors import BlockError, Diagnostic, unexpected
from glass.memo import product
from glass.site.addresses import published, reserved
from glass.site.bundle import Bundle
from glass.site.copy_places import copy_places
from glass.site.navigation import list_pages
from glass.site.redirects import redirects
from glass.site.value_pages import notes_with_pages, value_pages
from glass.vault import Vault, expires_in
from glass.vault.files import digest_of
lazy from glass.site import extras, markdown_copy, pages, templates

SiteFormat = Literal["html", "markdown"]
Job = tuple[Any, ...]
"""The kind of bundle to make, then what to make it from."""


class Destination(NamedTuple):
    """What a site's files depend on beside the vault."""

    format: SiteFormat
    is_hugo_content: bool = False
    has_foreign_404: bool = False
    """Whether the output folder has a 404 page that glass did not write."""


class Summary(NamedTuple):
    """A bundle without its content, which need not be loaded while the output still has it."""

    digests: dict[str, str]
    attachments: dict[str, str]
    diagnostics: list[Diagnostic]
    charts: int


def note_jobs(vault: Vault, destination: Destination) -> list[Job]:
    """Each has the format, the note, and the page's value, which is empty unless the note has `each`."""
    pages = [(note, "") for note in published(vault)]
    pages += [(note, value) for note in notes_with_pages(vault) for value in value_pages(vault, note)]
    if destination.format == "html":
        return [("html", *page) for page in pages]
    places = copy_places(vault, pages, destination.is_hugo_content)
    return [("markdown", *page, place) for page, place in zip(pages, places, strict=True)]


def other_jobs(vault: Vault, destination: Destination) -> list[Job]:
    """For all that is not a note's page. A Markdown copy has none."""
    if destination.format == "markdown":
        return []
    jobs: list[Job] = [("list", *page) for page in list_pages(vault)]
    jobs += [("redirect", *pair) for pair in redirects(vault).items()]
    if not destination.has_foreign_404:
        jobs.append(("not found",))
    return [*jobs, ("sitemap",), ("shared",), ("search",)]


@product(weigh=Bundle.size)
def bundle_of(vault: Vault, job: Job) -> Bundle:
    makers: dict[str, Callable[..., Bundle]] = {
        "html": pages.note_page,
        "markdown": markdown_copy.markdown_copy,
        "list": pages.list_page,
        "redirect": extras.redirect_page,
        "not found": extras.not_found_page,
        "sitemap": extras.sitemap,
        "shared": templates.shared_files,
        "search": _search_index,
    }
    try:
        return makers[job[0]](vault, *job[1:])
    except Exception as error:
        # Most likely the note changed during the build, which then starts again.
        expires_in(vault, 0)
        path = job[1] if job[0] in ("html", "markdown") else vault.target
        message = error.message if isinstance(error, BlockError) else unexpected(error)
        return Bundle(diagnostics=[Diagnostic(path, 1, "error", message)])


@product(weigh=lambda summary: 1000)
def summary_of(vault: Vault, job: Job) -> Summary:
    bundle = bundle_of(vault, job)
    digests = {name: digest_of(content) for name, content in bundle.files.items()}
    _search_entry(vault, job)  # Later the bundle may no longer be in memory.
    return Summary(digests, bundle.attachments, bundle.diagnostics, bundle.charts)


@product(weigh=lambda entry: 200 + len(entry))
def _search_entry(vault: Vault, job: Job) -> bytes:
    """Kept apart, so that the index is made without loading every page."""
    return bundle_of(vault, job).search_entry


def _search_index(vault: Vault) -> Bundle:
    """A script, since a page opened from a file may not fetch JSON."""
    entries = (_search_entry(vault, job) for job in note_jobs(vault, Destination("html")))
    script = b"glassSearch([\n%s\n])\n" % b",\n".join(filter(None, entries))
    return Bundle({f"{reserved(vault).assets}/search.js": script})
