"""Builds a site, or as much of it as has changed."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from glass.errors import BlockError, Diagnostic, unexpected
from glass.memo import derived, is_fresh, product, times_worked_out
from glass.render import render_figure
from glass.site.addresses import candidates, permalinks, published, reserved
from glass.site.bundle import Bundle
from glass.site.copy_places import copy_places
from glass.site.hugo import is_hugo_content
from glass.site.navigation import list_pages
from glass.site.omissions import left_out, missing_home, refuse_ambiguous_root
from glass.site.output import Output, mark_as_output
from glass.site.redirects import redirects
from glass.site.seal import owner_of_page
from glass.site.value_pages import mistakes_in_each, notes_with_pages, once_each, value_pages
from glass.vault import Vault, expires_in, files
from glass.vault.outputs import NO_JEKYLL, NOT_FOUND_PAGE, OUTPUT_MARKER
from glass.vault.withholding import withholding
from glass.vault.workers import Workers

SiteFormat = Literal["html", "markdown"]
Job = tuple[Any, ...]
"""The kind of bundle to make, then what to make it from."""

_ATTEMPTS = 3
"""How often a build starts while files keep changing under it. Each start redoes only what changed."""
_DOUBTFUL = (
    "this may be out of date, or private, but glass cannot tell that it is its own and unedited; "
    f"delete it, or to keep it, take it off the list in {OUTPUT_MARKER}/doubtful"
)


@dataclass
class Report:
    notes: int = 0
    charts: int = 0
    redrawn: int = 0
    """Blocks that were run, because the cache had no good answer."""
    changed: set[str] = field(default_factory=set)
    """Files of the output that were written or removed."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    seconds: float = 0

    def count(self, severity: str) -> int:
        return sum(diagnostic.severity == severity for diagnostic in self.diagnostics)

    @property
    def ok(self) -> bool:
        return not self.count("error")


class _Summary(NamedTuple):
    """A bundle without its content, which is not loaded while the output still has it."""

    digests: dict[str, str]
    attachments: dict[str, str]
    diagnostics: list[Diagnostic]
    charts: int


def build(
    vault: Vault,
    folder: Path | None,
    format: SiteFormat = "html",
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    """With no `folder` it is a dry run."""
    started, report = time.perf_counter(), Report()
    if folder:
        mark_as_output(folder)
    refuse_ambiguous_root(vault)
    try:
        with Output(vault, folder, is_copy=format == "markdown") if folder else nullcontext() as output:
            work = _Build(vault, output, report)
            for attempt in range(1, _ATTEMPTS + 1):
                names = work.make_site(format, progress)
                report.redrawn += times_worked_out(render_figure, vault)
                if not vault.memo.is_outdated or attempt == _ATTEMPTS:
                    break
                vault.refresh()
                refuse_ambiguous_root(vault)
            work.keep_only(names)
    except BaseException:
        vault.memo.save()
        raise
    vault.memo.save(is_complete=True)
    report.diagnostics = in_order(vault, report.diagnostics)
    report.seconds = time.perf_counter() - started
    return report


def in_order(vault: Vault, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Each once, though an embedded note's faults are found on every page that shows it."""
    return sorted(each._replace(path=vault.shown(each.path)) for each in set(diagnostics))


@dataclass
class _Build:
    vault: Vault
    output: Output | None
    report: Report

    def make_site(self, format: SiteFormat, progress: Callable[[int, int], None]) -> set[str]:
        """Gives the names of all its files."""
        vault = self.vault
        with Workers(vault) as workers:
            if not is_fresh(published, vault):
                workers.ask_all(withholding, ((note,) for note in candidates(vault)))
            notes = published(vault)
            self.report.diagnostics = list(left_out(vault))
            made = self.make_all(self.note_jobs(format, notes), workers, progress)
        self.report.diagnostics += _faults_in_notes(vault, made)
        summaries = list(made.values())
        names = set()
        if format == "html":
            others = [self.make(job) for job in self.site_jobs()]
            summaries += others
            self.report.diagnostics += [fault for each in others for fault in each.diagnostics]
            self.report.diagnostics += [*permalinks(vault).warnings, *missing_home(vault)]
            names.add(NO_JEKYLL)
            if self.output and not os.path.lexists(self.output.folder / NO_JEKYLL):
                self.write(NO_JEKYLL, files.digest_of(b""), lambda: [b""])
        attachments = {name: path for each in summaries for name, path in each.attachments.items()}
        for name, path in attachments.items():
            self.copy(name, path)
        self.report.notes, self.report.charts = len(notes), sum(each.charts for each in summaries)
        return names.union(attachments, *(each.digests for each in summaries))

    def note_jobs(self, format: SiteFormat, notes: tuple[str, ...]) -> list[Job]:
        """Each has the note, then the value that the page is for, which most leave empty."""
        if format == "html":
            return [(format, *page) for page in _pages_of(self.vault, notes)]
        is_hugo = bool(self.output and is_hugo_content(self.output.folder))
        pages = _pages_of(self.vault, notes)
        places = copy_places(self.vault, pages, is_hugo)
        return [(format, *page, place) for page, place in zip(pages, places, strict=True)]

    def site_jobs(self) -> list[Job]:
        """For all that is not a note's page."""
        jobs: list[Job] = [("list", *page) for page in list_pages(self.vault)]
        jobs += [("redirect", *pair) for pair in redirects(self.vault).items()]
        if not (self.output and _is_someone_elses(self.output.folder, NOT_FOUND_PAGE)):
            jobs.append(("not found",))
        return [*jobs, ("sitemap",), ("shared",), ("search",)]

    def keep_only(self, names: set[str]) -> None:
        if not self.output:
            return
        for name, error in self.output.keep_only(names):
            self.fail(name, f"cannot bring this up to date: {error.strerror}")
        for name in self.output.doubtful - names:
            self.fail(name, _DOUBTFUL)
        for name in self.output.spared:
            self.fail(
                name, "this is out of date, but was changed by someone else; remove it yourself", "warning"
            )
        self.report.changed = self.output.changed

    def make_all(
        self, jobs: list[Job], workers: Workers, progress: Callable[[int, int], None]
    ) -> dict[Job, _Summary]:
        stale, made = [(job,) for job in jobs if not is_fresh(_summary, self.vault, job)], {}
        with closing(workers.share(_summary, stale, self.make)) as summaries:
            for (job,), summary in summaries:
                made[job] = summary
                progress(len(made), len(stale))
        return {job: made.get(job) or self.make(job) for job in jobs}

    def make(self, job: Job) -> _Summary:
        summary = _summary(self.vault, job)
        for name, digest in summary.digests.items():
            self.write(name, digest, partial(self.content, job, name))
        return summary

    def content(self, job: Job, name: str) -> list[bytes] | None:
        """None if the bundle had to be made again, and came out without that file."""
        made = _bundle(self.vault, job).files
        return [made[name]] if name in made else None

    def copy(self, name: str, path: str) -> None:
        try:
            digest = files.readable_content(self.vault, path).digest
            self.write(name, digest, partial(files.read_chunks, self.vault, path))
        except BlockError as error:
            self.report.diagnostics.append(Diagnostic(path, 1, "error", error.message))

    def write(self, name: str, digest: str, load: Callable[[], Iterable[bytes] | None]) -> None:
        """The content is loaded only if the output does not have it."""
        try:
            if self.output and not self.output.has(name, digest) and (chunks := load()) is not None:
                self.output.write(name, chunks)
        except OSError as error:
            self.fail(name, f"cannot write this file: {error.strerror}")

    def fail(self, name: str, message: str, severity: Literal["error", "warning"] = "error") -> None:
        assert self.output
        self.report.diagnostics.append(Diagnostic(str(self.output.folder / name), 1, severity, message))


def _is_someone_elses(folder: Path, page: str) -> bool:
    try:
        return owner_of_page((folder / page).read_bytes(), page) == "other"
    except OSError:
        return False


def _pages_of(vault: Vault, notes: tuple[str, ...]) -> list[tuple[str, str]]:
    values = [(note, value) for note in notes_with_pages(vault) for value in value_pages(vault, note)]
    return [(note, "") for note in notes] + values


@derived
def _faults_in_each(vault: Vault) -> list[Diagnostic]:
    return [fault for note in published(vault) for fault in mistakes_in_each(vault, note)]


def _faults_in_notes(vault: Vault, made: dict[Job, _Summary]) -> list[Diagnostic]:
    faults = list(_faults_in_each(vault))
    by_value: dict[str, dict[str, list[Diagnostic]]] = defaultdict(dict)
    for (_, note, value, *_), summary in made.items():
        if value:
            by_value[note][value] = summary.diagnostics
        else:
            faults += summary.diagnostics
    return faults + [fault for note, found in by_value.items() for fault in once_each(vault, note, found)]


@product(weigh=lambda summary: 1000)
def _summary(vault: Vault, job: Job) -> _Summary:
    bundle = _bundle(vault, job)
    digests = {name: files.digest_of(content) for name, content in bundle.files.items()}
    _search_entry(vault, job)  # While the part is at hand.
    return _Summary(digests, bundle.attachments, bundle.diagnostics, bundle.charts)


@product(weigh=lambda entry: 200 + len(entry))
def _search_entry(vault: Vault, job: Job) -> bytes:
    """Apart from the summary, which every build loads."""
    return _bundle(vault, job).search_entry


@product(weigh=Bundle.size)
def _bundle(vault: Vault, job: Job) -> Bundle:
    from glass.site import extras, markdown_copy, pages, templates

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
        message = error.message if isinstance(error, BlockError) else unexpected(error)
        return Bundle(
            diagnostics=[
                Diagnostic(job[1] if job[0] in ("html", "markdown") else vault.target, 1, "error", message)
            ]
        )


def _search_index(vault: Vault) -> Bundle:
    """A script, since a page opened from a file may not fetch JSON."""
    jobs = (("html", *page) for page in _pages_of(vault, published(vault)))
    entries = filter(None, (_search_entry(vault, job) for job in jobs))
    script = b"glassSearch([\n%s\n])\n" % b",\n".join(entries)
    return Bundle({f"{reserved(vault).assets}/search.js": script})
