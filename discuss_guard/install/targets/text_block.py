"""The target for agents that have no hooks: a block of instructions in AGENTS.md."""

import re
from typing import NamedTuple

from discuss_guard.errors import GuardError
from discuss_guard.install.generated_files import read_template
from discuss_guard.install.plan import Plan
from discuss_guard.install.targets.base import AgentTarget, Installation

_BEGIN = "<!-- discuss-guard:begin -->"
_END = "<!-- discuss-guard:end -->"
# A marker counts only on a line of its own. Matching fenced code first skips the markers in an example.
_CODE_OR_MARKER = re.compile(
    rf"""
    ^[ ]{{0,3}} (?P<fence>```+|~~~+) [^`\n]* \n .*? ^[ ]{{0,3}} (?P=fence) [`~]* [ \t\r]* $
    | ^ (?P<marker>{re.escape(_BEGIN)}|{re.escape(_END)}) [ \t\r]* $
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


class _UserText(NamedTuple):
    """The text on each side of our block."""

    before: str
    after: str


class TextBlock(AgentTarget):
    """Keeps our instructions between two marker comments in a file of the user's."""

    def find(self, plan: Plan) -> list[Installation]:
        if plan.scope.is_user:
            return []
        path = self.path(plan.scope)
        if _text_around_block(plan, path) is None:
            return []
        return [Installation(path)]

    def install(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        block = f"{_BEGIN}\n{read_template('agents-md.md')}{_END}"
        text = plan.read(path)
        around = _text_around_block(plan, path)
        if around is not None:
            plan.write(path, around.before + block + around.after)
        elif text is not None:
            plan.write(path, f"{text}\n{block}\n")
        else:
            plan.write(path, f"{block}\n")

    def uninstall(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        around = _text_around_block(plan, path)
        if around is None:
            return
        # The line breaks that `install` put around the block go with it.
        before = around.before
        after = around.after.removeprefix("\n")
        if not after:
            before = before.removesuffix("\n")
        if around.before or after:
            plan.write(path, before + after)
        else:
            plan.remove_or_write(path, "")


def _text_around_block(plan: Plan, path: str) -> _UserText | None:
    """The file's text around our block, or None if it has no block. Raises GuardError if the block has no end."""
    text = plan.read_or_empty(path)
    start = None
    for match in _CODE_OR_MARKER.finditer(text):
        if match["marker"] == _BEGIN:
            start = match.start()
        elif match["marker"] == _END and start is not None:
            return _UserText(text[:start], text[match.end("marker") :])
    if start is None:
        return None
    line = text.count("\n", 0, start) + 1
    raise GuardError(f"{plan.scope.display_name(path)}:{line}: our block has lost its {_END}. Put that back.")
