"""What the stop hook says about its findings, to the agent or to the user."""

from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.check.result import Result
from discuss_guard.ledger.discussion import Trigger
from discuss_guard.reports.fix_commands import Shell, fix_lines, shell_for
from discuss_guard.reports.item_lists import item_hint
from discuss_guard.rules import rules_for
from discuss_guard.rules.common_fixes import unrecorded_new_first
from discuss_guard.rules.finding import Finding, edits_of, fixes_of
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import plural, shorten

LIMIT = 1999
_MAX_ITEMS = 20
_OPENING = "This is an automatic reminder from discuss-guard. It is not the user's answer to any question."
_REQUEST = "Please settle this before you go on."
_DEMAND = "You must settle this before you end this turn."
_CLOSING = (
    "Fill in each '' with your own words. Record only what the user has confirmed, with the reason from the "
    "conversation. Then repeat any question that is still open."
)


class _Section(NamedTuple):
    """One discussion's part of the reminder."""

    key: str
    findings: Sequence[Finding]
    shell: Shell

    @property
    def is_forced(self) -> bool:
        return any(finding.is_forced for finding in self.findings)


def reminder(results: Sequence[Result], agent_folder: str | None) -> str:
    """The text for the agent, in at most LIMIT characters."""
    sections = _sections(results, agent_folder)
    closing = f"{_DEMAND if sections[0].is_forced else _REQUEST} {_CLOSING}"
    room = LIMIT - len(f"{_OPENING}\n\n\n\n{closing}")
    return f"{_OPENING}\n\n{_longest_body(sections, room)}\n\n{closing}"


def notices(results: Sequence[Result], agent_folder: str | None) -> list[str]:
    """One line for each discussion, for the user, when the agent is not reminded."""
    sections = _sections(results, agent_folder)
    return [f"{_headline(section)} To see the fix: {section.shell.program} check" for section in sections]


def _sections(results: Sequence[Result], agent_folder: str | None) -> list[_Section]:
    """The most urgent first."""
    sections = []
    for result in results:
        shell = shell_for(result, agent_folder or result.location.folder)._replace(is_an_agents=True)
        sections += [_Section(key, findings, shell) for key, findings in result.findings_by_discussion().items()]
    return sorted(sections, key=lambda section: (not section.is_forced, section.key))


def _longest_body(sections: Sequence[_Section], room: int) -> str:
    """As much as fits. Quoted items give way first, and then whole discussions."""
    for section_count in (5, 4, 3, 2, 1):
        for item_count in range(_MAX_ITEMS, 0, -1):
            body = _body(sections, section_count, item_count)
            if len(body) <= room:
                return body
    return shorten(_body(sections, 1, 0), room)


def _body(sections: Sequence[_Section], section_count: int, item_count: int) -> str:
    paragraphs = [_paragraph(section, item_count) for section in sections[:section_count]]
    rest = sections[section_count:]
    if rest:
        paragraphs.append(
            f"The same goes for {plural(len(rest), 'more discussion')}: see `{rest[0].shell.program} check`."
        )
    return "\n\n".join(paragraphs)


def _headline(section: _Section) -> str:
    messages = " ".join(finding.message for finding in section.findings)
    return f"{section.key}: {messages}"


def _paragraph(section: _Section, item_count: int) -> str:
    discussion = section.findings[0].discussion
    is_stale = any(finding.rule in rules_for(Trigger.COUNT) for finding in section.findings)
    entries = unrecorded_new_first(discussion) if is_stale else discussion.newly_unrecorded
    lines = [_headline(section)]
    for entry in entries[:item_count]:
        hint = item_hint(entry, discussion, section.findings) or ""
        lines.append(f'- line {entry.item.line}: "{shorten(entry.item.text, 100)}" {hint}'.rstrip())
    if len(entries) > item_count:
        lines.append(f"- and {len(entries) - item_count} more, which `decide` lists. Go on until none is left.")
    edits = [fix for finding in section.findings for fix in edits_of(finding)]
    for fix in (*fixes_of(section.findings), *edits):
        lines += fix_lines(fix, section.shell)
    return "\n".join(map(printable, lines))
