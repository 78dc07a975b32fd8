"""`- [ ]`, `- [x]`, and Obsidian's other states. `- [/]`, in progress, is not ticked."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_BOX = re.compile(r"\[([^\]\d\n])\](?:\s+|$)")


def tasks_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("inline", "tasks", _find_tasks)


def _find_tasks(state: StateCore) -> None:
    for item, paragraph, inline in zip(state.tokens, state.tokens[1:], state.tokens[2:], strict=False):
        is_item = item.type == "list_item_open" and paragraph.type == "paragraph_open"
        if is_item and (box := _BOX.match(inline.content)):
            item.meta["checked"] = box[1] not in " /"
            item.attrs |= {"class": "task-list-item", "data-task": box[1]}
            inline.content = inline.content[box.end() :]
