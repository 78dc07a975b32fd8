"""The folder of notes and data: its settings, its files, and what names in it mean.

Paths here are strings from the root, with `/` between their parts. Whatever reads the vault is a question of
`glass.memo`, so all that a result depended on is known.
"""

from glass.vault import each, in_place, notes, scope, tables, withholding
from glass.vault.vault import Vault, allowed_hosts, expires_in

# The modules are imported so that their questions can be asked again when a stored chart is checked.
__all__ = [
    "Vault",
    "allowed_hosts",
    "each",
    "expires_in",
    "in_place",
    "notes",
    "scope",
    "tables",
    "withholding",
]
