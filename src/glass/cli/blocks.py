"""Running one block of a note, for the commands that take `--block`."""

from collections.abc import Iterator
from contextlib import contextmanager

from glass.cli.messages import finish, plural, show
from glass.errors import BlockError, Diagnostic, GlassError, UsageError, unexpected
from glass.vault import Vault, notes
from glass.vault.each import each_of
from glass.vault.names import is_note
lazy from glass.pipeline import Run
lazy from glass.vault.blocks import block_in
lazy from glass.vault.source import Fence, read_data_source


@contextmanager
def running(vault: Vault, choice: str | None, strict: bool) -> Iterator[Run]:
    """Yield the chosen block's `Run`. Its errors and warnings are reported at their lines of the note."""
    fence, path = chosen_fence(vault, choice), vault.shown(vault.target)
    found: list[tuple[int, str]] = []
    try:
        block = block_in(vault, fence.text, lambda message, line: found.append((line, message)))
        run = Run(vault, vault.target, block)
        run.warnings = found
        yield run
    except BlockError as error:
        each = each_of(vault, vault.target)
        if each and each.is_unset_in(error.message):
            choose = f"choose one with --var {each.variable}=…"
            raise UsageError(f"{path} has a page for each {each.variable}; {choose}") from None
        raise GlassError(error.message, fence.line + (error.line or 0), path) from None
    except GlassError, BrokenPipeError:
        raise
    except Exception as error:
        raise GlassError(unexpected(error), fence.line, path) from None
    finally:
        # Warnings are shown even after an error, since one may name its cause.
        warnings = [Diagnostic(path, fence.line + line, "warning", text) for line, text in found]
        show(warnings)
    finish(warnings, strict)


def chosen_fence(vault: Vault, choice: str | None) -> Fence:
    path = vault.shown(vault.target)
    if not is_note(vault.target):
        raise UsageError(f"'{path}' is a folder; name the note that holds the block")
    fences = read_data_source(vault, vault.target).fences()
    if not fences:
        raise GlassError("this note has no data-glass block", 1, path)
    if choice is None and len(fences) == 1:
        return fences[0]
    if choice and choice.isdecimal() and 1 <= int(choice) <= len(fences):
        return fences[int(choice) - 1]
    if choice and not choice.isdecimal():
        try:
            return notes.fence_named(vault, vault.target, choice)
        except BlockError as error:
            raise UsageError(error.message) from None
    ids = "".join(f", or {name}" for name in notes.named_fences(vault, vault.target))
    raise UsageError(
        f"{path} has {plural(len(fences), 'block')}; choose with --block 1 to {len(fences)}{ids}"
    )
