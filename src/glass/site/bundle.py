"""One unit of a build."""

from dataclasses import dataclass, field

from glass.errors import Diagnostic


@dataclass
class Bundle:
    """A page with its downloads and attachments. The keys are paths from the top of the output."""

    files: dict[str, bytes] = field(default_factory=dict)
    attachments: dict[str, str] = field(default_factory=dict)
    """Files of the vault that are copied."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    charts: int = 0
    search_entry: bytes = b""

    def size(self) -> int:
        return 1000 + sum(map(len, self.files.values()))
