"""The target for agents that have no hooks: a block of instructions in AGENTS.md."""

from typing import NamedTuple

from discuss_guard.errors import GuardError
from discuss_guard.markdown.document import Document
from discuss_guard.setup.install.generated_files import is_unedited, read_template, with_checksum
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.targets.base import AgentTarget, Installation
from discuss_guard.text.digest import short_hash
from discuss_guard.text.wording import one_line

_BEGIN = "<!-- discuss-guard:begin -->"
_END = "<!-- discuss-guard:end -->"
_FOOTER = "<!-- Written by `discuss-guard install` (checksum). -->\n"
# The hashes of the blocks that releases up to 0.3.0 wrote, which have no checksum. No other is ever added.
_BLOCKS_WITHOUT_CHECKSUM = ("e011835f1ef5663c", "feaad1e257335b4d", "d89aec206d887db2", "ccb9e1bd7e7b666e")


class _Block(NamedTuple):
    """The text between our markers, and the user's text on each side of them."""

    before: str
    inside: str
    after: str

    @property
    def is_edited(self) -> bool:
        """True if its words are not those that we wrote. Wrapping and line ends do not count."""
        words = one_line(self.inside)
        return words != "" and not is_unedited(words) and short_hash(words) not in _BLOCKS_WITHOUT_CHECKSUM


class TextBlock(AgentTarget):
    """Keeps our instructions between two marker comments in a file of the user's."""

    def find(self, plan: Plan) -> list[Installation]:
        if plan.scope.is_user:
            return []
        path = self.path(plan.scope)
        return [Installation(path)] if _find_block(plan, path) else []

    def install(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        instructions = with_checksum(read_template("agents-md.md") + _FOOTER, one_line)
        new_block = f"{_BEGIN}\n{instructions}{_END}"
        text = plan.read(path)
        block = _find_block(plan, path)
        if text is None:
            plan.write(path, f"{new_block}\n")
        elif block is None:
            plan.write(path, f"{text}\n{new_block}\n")
            if _find_block(plan, path) is None:
                raise GuardError(f"{plan.scope.display_name(path)} ends inside a code block or a comment. Close that.")
        elif block.is_edited:
            name = plan.scope.display_name(path)
            plan.todos.append(f"Our block in {name} was edited. To have it updated, move your text out of it.")
        elif one_line(block.inside) != one_line(instructions):
            plan.write(path, block.before + new_block + block.after)

    def uninstall(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        block = _find_block(plan, path)
        if block is None:
            return
        if block.is_edited:
            name = plan.scope.display_name(path)
            plan.todos.append(f"Remove the discuss-guard block from {name}. It has text that we did not write.")
            return
        # The line breaks that `install` put around the block go with it.
        before = block.before
        after = block.after.removeprefix("\n")
        if not after:
            before = before.removesuffix("\n")
        if block.before or after:
            plan.write(path, before + after)
        else:
            plan.remove_or_write(path, "")


def _find_block(plan: Plan, path: str) -> _Block | None:
    """Our block, or None if the file has none. Raises GuardError if the block has no end."""
    text = plan.read_or_empty(path)
    begin = None
    for comment in Document(text).blocks:
        if comment.is_comment and comment.text == _BEGIN:
            begin = comment
        elif comment.is_comment and comment.text == _END and begin:
            return _Block(text[: begin.span.start], text[begin.span.end : comment.span.start], text[comment.span.end :])
    if begin is None:
        return None
    raise GuardError(f"{plan.scope.display_name(path)}:{begin.line}: our block has lost its {_END}. Put that back.")
