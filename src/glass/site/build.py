"""Builds a site, or as much of it as has changed."""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from glass.errors import BlockError, Diagnostic, UsageError
from glass.memo import is_fresh, times_worked_out
from glass.render import render_figure
from glass.site.addresses import candidates, published
from glass.site.hugo import is_hugo_content
from glass.site.jobs import Destination, Job, bundle_of, note_jobs, summary_of
from glass.site.jobs import SiteFormat as SiteFormat
from glass.site.omissions import (
    LOST_MARKS,
    has_lost_marks,
    is_in_obsidian,
    missing_home,
)
from glass.site.output import Output, mark_as_output
from glass.site.overlooked import refuse_overlooked_settings
from glass.site.plan import plan_of
from glass.site.seal import owner_of_page
from glass.vault import Vault
from glass.vault.files import digest_of, read_chunks
from glass.vault.outputs import NO_JEKYLL, NOT_FOUND_PAGE, OUTPUT_MARKER
from glass.vault.withholding import withholding
lazy from glass.site.ahead import draw_pages_ahead
lazy from glass.vault.workers import Workers

_ATTEMPTS = 3
"""How often a build starts while files keep changing under it. Each start redoes only what changed."""
_UNVERIFIED = (
    "this may be out of date, or private, but glass cannot tell that it is its own and unedited; "
    f"delete it, or to keep it, take it off the list in {OUTPUT_MARKER}/unverified"
)
_SPARED = "this is out of date, but was changed by someone else; remove it yourself"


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
    refuse_overlooked_settings(vault)
    try:
        with Output(vault, folder, is_copy=format == "markdown") if folder else nullcontext() as output:
            work, destination = _Build(vault, output, report), _destination(folder, format)
            for attempt in range(1, _ATTEMPTS + 1):
                report.diagnostics = []
                work.refuse_lost_marks()
                if has_changed := not is_fresh(plan_of, vault, destination):
                    work.make_pages(destination, progress)
                names = work.follow_plan(destination)
                report.redrawn += times_worked_out(render_figure, vault)
                if not vault.memo.is_outdated or attempt == _ATTEMPTS:
                    break
                vault.refresh()
                refuse_overlooked_settings(vault)
            work.keep_only(names)
    except BaseException:
        vault.memo.save()
        raise
    # A stored plan is checked by its probes alone, which does not show what other answers are still in use.
    vault.memo.save(is_complete=has_changed)
    report.diagnostics = in_order(vault, report.diagnostics)
    report.seconds = time.perf_counter() - started
    return report


def in_order(vault: Vault, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Sorted, and each only once, though an embedded note's faults are found on every page that shows it."""
    return sorted(each._replace(path=vault.shown(each.path)) for each in set(diagnostics))


def _destination(folder: Path | None, format: SiteFormat) -> Destination:
    if folder is None:
        return Destination(format)
    if format == "markdown":
        return Destination(format, is_hugo_content=is_hugo_content(folder))
    try:
        owner = owner_of_page((folder / NOT_FOUND_PAGE).read_bytes(), NOT_FOUND_PAGE)
    except OSError:
        return Destination(format)
    return Destination(format, has_foreign_404=owner == "other")


@dataclass
class _Build:
    vault: Vault
    output: Output | None
    report: Report

    def refuse_lost_marks(self) -> None:
        if self.output and self.output.withheld_unmarked.exists() and has_lost_marks(self.vault):
            if is_in_obsidian(self.vault):
                self.keep_only(set())  # The notes that were marked are withheld now too.
            raise UsageError(LOST_MARKS)

    def make_pages(self, destination: Destination, progress: Callable[[int, int], None]) -> None:
        """Makes the stale pages of notes ahead of the plan, on all cores, and writes each at once."""
        vault = self.vault
        with Workers(vault) as workers:
            if not is_fresh(published, vault):
                workers.ask_all(withholding, ((note,) for note in candidates(vault)))
            stale = [(job,) for job in note_jobs(vault, destination) if not is_fresh(summary_of, vault, job)]
            with closing(workers.share(summary_of, stale, self._make_page, draw_pages_ahead)) as made:
                for count, _ in enumerate(made, 1):
                    progress(count, len(stale))

    def follow_plan(self, destination: Destination) -> set[str]:
        """Writes whatever the output lacks. Gives the names of all the site's files."""
        plan = plan_of(self.vault, destination)
        self.report.notes, self.report.charts = plan.notes, plan.charts
        self.report.diagnostics += plan.diagnostics
        if self.output and plan.unmarked and not self.output.withheld_unmarked.exists():
            self.output.withheld_unmarked.touch()
        for name, (digest, job) in plan.files.items():
            self._write(name, digest, partial(self._content, job, name))
        for name, (digest, path) in plan.attachments.items():
            try:
                self._write(name, digest, partial(read_chunks, self.vault, path))
            except BlockError as error:
                self.report.diagnostics.append(Diagnostic(path, 1, "error", error.message))
        names = {*plan.files, *plan.attachments, *plan.unreadable}
        if destination.format == "html":
            self.report.diagnostics += missing_home(self.vault)
            names.add(NO_JEKYLL)
            if self.output and not os.path.lexists(self.output.folder / NO_JEKYLL):
                self._write(NO_JEKYLL, digest_of(b""), lambda: [b""])
        return names

    def keep_only(self, names: set[str]) -> None:
        if not self.output:
            return
        for name, error in self.output.keep_only(names):
            self._complain(name, "error", f"cannot bring this up to date: {error.strerror}")
        for name in self.output.unverified - names:
            self._complain(name, "error", _UNVERIFIED)
        for name in self.output.spared:
            self._complain(name, "warning", _SPARED)
        self.report.changed = self.output.changed

    def _make_page(self, job: Job) -> None:
        for name, digest in summary_of(self.vault, job).digests.items():
            self._write(name, digest, partial(self._content, job, name))

    def _content(self, job: Job, name: str) -> list[bytes] | None:
        """None if the bundle had to be made again, and came out without that file."""
        made = bundle_of(self.vault, job).files
        return [made[name]] if name in made else None

    def _write(self, name: str, digest: str, load: Callable[[], Iterable[bytes] | None]) -> None:
        """The content is loaded only if the output does not have it."""
        try:
            if self.output and not self.output.has(name, digest) and (chunks := load()) is not None:
                self.output.write(name, chunks)
        except OSError as error:
            self._complain(name, "error", f"cannot write this file: {error.strerror}")

    def _complain(self, name: str, severity: Literal["error", "warning"], message: str) -> None:
        assert self.output
        self.report.diagnostics.append(Diagnostic(str(self.output.folder / name), 1, severity, message))
