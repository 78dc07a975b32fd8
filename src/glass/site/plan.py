"""What the output folder should hold, as one answer that a build with nothing to redo can check quickly."""

from collections import defaultdict
from typing import NamedTuple

from glass.errors import BlockError, Diagnostic
from glass.memo import derived, flattened
from glass.site.addresses import permalinks, published
from glass.site.jobs import Destination, Job, Summary, note_jobs, other_jobs, summary_of
from glass.site.omissions import count_unmarked, left_out
from glass.site.value_pages import merged_diagnostics, mistakes_in_each
from glass.vault import Vault
from glass.vault.files import readable_content


class Plan(NamedTuple):
    """The keys are paths from the top of the output."""

    files: dict[str, tuple[str, Job]]
    """Each one's digest, and the job that makes it."""
    attachments: dict[str, tuple[str, str]]
    """Each one's digest, and its path in the vault."""
    unreadable: list[str]
    """Attachments that cannot be read at present. An earlier copy stays in the output."""
    diagnostics: list[Diagnostic]
    notes: int
    charts: int
    unmarked: int


@flattened
def plan_of(vault: Vault, destination: Destination) -> Plan:
    pages = {job: summary_of(vault, job) for job in note_jobs(vault, destination)}
    others = {job: summary_of(vault, job) for job in other_jobs(vault, destination)}
    summaries = pages | others
    plan = Plan(
        files={
            name: (digest, job) for job, each in summaries.items() for name, digest in each.digests.items()
        },
        attachments={},
        unreadable=[],
        diagnostics=[*left_out(vault), *_all_mistakes_in_each(vault), *_diagnostics_of_pages(vault, pages)],
        unmarked=count_unmarked(vault),
        notes=len(published(vault)),
        charts=sum(each.charts for each in summaries.values()),
    )
    plan.diagnostics.extend(diagnostic for each in others.values() for diagnostic in each.diagnostics)
    if destination.format == "html":
        plan.diagnostics.extend(permalinks(vault).warnings)
    attachments = {name: path for each in summaries.values() for name, path in each.attachments.items()}
    for name, path in attachments.items():
        try:
            plan.attachments[name] = readable_content(vault, path).digest, path
        except BlockError as error:
            plan.unreadable.append(name)
            plan.diagnostics.append(Diagnostic(path, 1, "error", error.message))
    return plan


@derived
def _all_mistakes_in_each(vault: Vault) -> list[Diagnostic]:
    return [mistake for note in published(vault) for mistake in mistakes_in_each(vault, note)]


def _diagnostics_of_pages(vault: Vault, pages: dict[Job, Summary]) -> list[Diagnostic]:
    diagnostics = []
    by_value: dict[str, dict[str, list[Diagnostic]]] = defaultdict(dict)
    for (_, note, value, *_), summary in pages.items():
        if value:
            by_value[note][value] = summary.diagnostics
        else:
            diagnostics += summary.diagnostics
    for note, found in by_value.items():
        diagnostics += merged_diagnostics(vault, note, found)
    return diagnostics
