"""The root, and the choices that a run is made with."""

import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from glass.errors import BlockError, UsageError, unknown
from glass.limits import Limits
from glass.memo import Memo, Store, flattened, probe
from glass.theme import Theme, load_theme, theme_file
from glass.vault.connections import Connection
from glass.vault.settings import FILE_NAME, VaultSettings, read_settings, setting_error
from glass.words import Words
lazy from glass.locales import problem_with_locale

Location = str | os.PathLike[str]

NOTE_ENDINGS = (".md", ".markdown")
_MARKERS = (FILE_NAME, ".obsidian")


class Vault:
    """The notes at `path` (a folder, or one note) and the root around them.

    It sees the files as they are when it first looks; `refresh` makes it look again.
    """

    def __init__(
        self,
        path: Location,
        *,
        root: Location | None = None,
        variables: Mapping[str, str] | None = None,
        theme: str | None = None,
        cache: bool = True,
        cache_dir: Location | None = None,
        jobs: int | None = None,
    ) -> None:
        target = Path(os.path.realpath(path))
        if not os.path.exists(target):
            raise UsageError(f"there is no file or folder '{os.fspath(path)}'")
        if target.is_file() and not target.name.lower().endswith(NOTE_ENDINGS):
            raise UsageError(f"'{os.fspath(path)}' is not a Markdown note")
        self.root = Path(os.path.realpath(root)) if root else find_root(target)
        if not self.root.is_dir() or not target.is_relative_to(self.root):
            raise UsageError(f"the root must be a folder that holds '{os.fspath(path)}'")
        self.target = "/".join(target.relative_to(self.root).parts)
        """What is published, as a path from the root. Empty for the root itself."""
        self.jobs = jobs or os.process_cpu_count() or 1
        self._variables = {name: str(value) for name, value in (variables or {}).items()}
        self._theme = theme
        self.choices = {"root": self.root, "variables": self._variables, "theme": theme}
        """What another process needs to see the same vault."""
        self._read_choices()
        self.memo = Memo(self, Store(self.root, self.target, cache_dir) if cache else None)
        self._check_locale()

    def refresh(self) -> None:
        self._read_choices()
        self.memo.refresh()
        self._check_locale()

    def close(self) -> None:
        """Save what was worked out to the cache."""
        self.memo.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def shown(self, path: str) -> str:
        return shown(self.root / path)

    def _read_choices(self) -> None:
        self.settings = read_settings(self.root)
        self.variables = self.settings.vars | self._variables
        choice = (self._theme, Path.cwd()) if self._theme else (self.settings.theme, self.root)
        self.theme_path = theme_file(*choice).resolve()
        self.theme = load_theme(*choice)

    def _check_locale(self) -> None:
        if self.settings.locale and (problem := _locale_problem(self, self.settings.locale)):
            raise setting_error(self.root, "locale", problem)


@flattened
def _locale_problem(vault: Vault, name: str) -> str | None:
    """The answer is cached, so that a build with nothing to redo does not import Babel."""
    return problem_with_locale(name)


def shown(path: Path) -> str:
    """A path for messages: from the working folder, so that an editor can open it."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def find_root(target: Path) -> Path:
    folder = target if target.is_dir() else target.parent
    marked = (each for each in (folder, *folder.parents) if any(os.path.lexists(each / n) for n in _MARKERS))
    return next(marked, folder)


# Questions read the settings through these probes, so that each depends only on the settings that it used.


@probe
def root_path(vault: Vault) -> Path:
    """A probe, since a cache may serve the same vault in another place."""
    return vault.root


@probe
def theme(vault: Vault) -> Theme:
    return vault.theme


@probe
def locale(vault: Vault) -> tuple[str, str]:
    """The `locale` setting, which may be empty, and the `language` that it defaults to."""
    return vault.settings.locale, vault.settings.language


@probe
def default_encoding(vault: Vault) -> str:
    return vault.settings.encoding


@probe
def fixed_colors(vault: Vault) -> dict[str, str]:
    return vault.settings.colors


@probe
def words(vault: Vault) -> Words:
    return vault.settings.words


@probe
def limits(vault: Vault) -> Limits:
    return vault.settings.limits


@probe
def allowed_hosts(vault: Vault) -> tuple[str, ...]:
    return vault.settings.allow_hosts


@probe
def exclude_patterns(vault: Vault) -> tuple[str, ...]:
    return vault.settings.exclude


@probe
def marked_only(vault: Vault) -> bool | None:
    return vault.settings.marked_only


@probe
def page_settings(vault: Vault) -> VaultSettings:
    """The settings that pages depend on, leaving out those that have a probe of their own."""
    return vault.settings._replace(
        connections={}, vars={}, allow_hosts=(), exclude=(), theme="", output="", words=Words()
    )


@probe
def image_prefix(vault: Vault) -> str:
    return vault.settings.image_prefix


@probe
def _variable(vault: Vault, name: str) -> str | list[str]:
    """The value or, for an error message, the names of the variables that there are."""
    return vault.variables.get(name, sorted(vault.variables))


def variable(vault: Vault, name: str) -> str:
    value_or_names = _variable(vault, name)
    if isinstance(value_or_names, str):
        return value_or_names
    problem = unknown("variable", name, value_or_names)
    raise BlockError(f"{problem} (set it with --var {name}=… or under [vars] in glass.toml)")


@probe
def _connection(vault: Vault, name: str) -> tuple[Connection, str, str] | list[str]:
    """With its address's fingerprint and any problem. For an unknown name, the names that there are."""
    found = vault.settings.connections.get(name)
    if found is None:
        return sorted(vault.settings.connections)
    return found, found.fingerprint(), found.problem_with_environment()


def connection(vault: Vault, name: str) -> Connection:
    answer = _connection(vault, name)
    if isinstance(answer, list):
        # An address given as the name may hold a password, so the message does not repeat it.
        problem = "`connection` takes a name" if "://" in name else unknown("connection", name, answer)
        raise BlockError(f"{problem} (define it under [connections.NAME] in glass.toml)")
    found, _, problem = answer
    if problem:
        raise BlockError(problem)
    return found


@probe
def _time_past(vault: Vault, deadline: float) -> int:
    """Constant until the deadline, and different in every build after it."""
    return 0 if time.time() < deadline else time.time_ns()


def expires_in(vault: Vault, seconds: float) -> None:
    """Make the answer that is being worked out go stale after this long."""
    _time_past(vault, time.time() + seconds)
