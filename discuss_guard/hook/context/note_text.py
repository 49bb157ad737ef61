"""Words the file note: three decisions in full, then the titles of the rest, and then how many more there are."""

from discuss_guard.decisions.applies import CITED, Applying
from discuss_guard.hook.context.shown import mark_as_shown, was_shown
from discuss_guard.text.escaping import printable, shell_word
from discuss_guard.text.wording import shorten

LIMIT = 2000
_MAX_IN_FULL = 3
_MAX_REMARKS = 3
_ROOM_FOR_FULL = 1200
_MAX_TITLE = 120
_MAX_PATH = 200
_OPENING = "Automatic note from discuss-guard."
_CLOSING = "If a change goes against {}, the user needs to know first."


class Entry:
    """A decision that applies to a file. The file and the path are as the agent would type them."""

    def __init__(self, file: str, how: Applying, path: str, full_path: str) -> None:
        self.file = file
        self.how = how
        self.path = path
        summary = how.summary
        self.key = f"{full_path} {summary.decided} {summary.supersession_note} {summary.is_in_force} {summary.remarks}"
        """What is marked as shown. It changes with the decision, so that an amended one is shown again."""


def note_for(entries_by_file: list[list[Entry]], reader: str) -> str | None:
    """What the reader has not been told yet, which is then marked as shown. Each file's entries are in their order."""
    in_full: list[Entry] = []
    for entry in (entry for entries in entries_by_file for entry in entries[:_MAX_IN_FULL]):
        if len(in_full) < _MAX_IN_FULL and mark_as_shown(reader, entry.key):
            in_full.append(entry)
    others = {entry.key: entry for entries in entries_by_file for entry in entries if _claim(entry, reader)}
    for entry in in_full:
        others.pop(entry.key, None)
    if not in_full and not others:
        return None
    lines = [_OPENING, *_full_lines(in_full)]
    closing = _CLOSING.format("it" if len(in_full) + len(others) == 1 else "one of them")
    if others:
        room = LIMIT - len("\n".join([*lines, "", closing]))
        lines += _title_lines(list(others.values()), room, reader)
    return (" " if len(lines) == 2 else "\n").join([*lines, closing])


def _claim(entry: Entry, reader: str) -> bool:
    """True if this call is the one to list or count the decision. Of several calls at once, only one is."""
    if was_shown(reader, entry.key) or was_shown(reader, _title_key(entry)):
        return False
    return mark_as_shown(reader, f"mention {entry.file} {entry.key}")


def _title_key(entry: Entry) -> str:
    return f"title {entry.key}"


def _full_lines(entries: list[Entry]) -> list[str]:
    """Shortens each decision and reason until the lines fit. Paths are cut only if that is not enough."""
    for limit in range(300, 0, -20):
        lines = [printable(_full_line(entry, limit)) for entry in entries]
        if sum(map(len, lines)) <= _ROOM_FOR_FULL:
            return lines
    return [shorten(line, _ROOM_FOR_FULL // len(lines)) for line in lines]


def _full_line(entry: Entry, limit: int) -> str:
    how, summary = entry.how, entry.how.summary
    if summary.is_in_force:
        start = f"An earlier decision of this team applies to {entry.file}"
    else:
        start = f"{entry.file} cites a proposed decision, which is not in force"
    sentences = [f"{start}: {_as_sentence(summary.decided, limit)}"]
    if summary.supersession_note:
        sentences.append(f"{summary.supersession_note}.")
    if how.in_place_of and how.way == CITED:
        sentences.append(f"It is the successor of {how.in_place_of.id_or_name}, which the file cites.")
    sentences += [f"Also: {_as_sentence(remark, limit)}" for remark in summary.remarks[-_MAX_REMARKS:]]
    if len(summary.remarks) > _MAX_REMARKS:
        sentences.append(f"Its record has {len(summary.remarks) - _MAX_REMARKS} more of these.")
    if summary.reason:
        sentences.append(f"Why: {shorten(summary.reason, limit)}")
    return f"{' '.join(sentences)} ({entry.path})."


def _as_sentence(text: str, limit: int) -> str:
    return shorten(text, limit).removesuffix(".") + "."


def _title_lines(entries: list[Entry], room: int, reader: str) -> list[str]:
    """As many titles as fit in `room` characters, and then the count of the rest."""
    heading = "More decisions that apply, by title:"
    room -= len(heading) + max(len(_rest_line(len(entries), entry.file)) for entry in entries) + len("\n\n")
    lines = [heading]
    left_out = []
    for entry in entries:
        line = printable(f"- {_title(entry)}")
        room -= len(line) + len("\n")
        if room < 0:
            left_out.append(entry)
        else:
            mark_as_shown(reader, _title_key(entry))
            lines.append(line)
    return [*lines, _rest_line(len(left_out), (left_out or entries)[0].file)]


def _title(entry: Entry) -> str:
    summary = entry.how.summary
    if summary.supersession_note:  # its title may name what is superseded
        return f"{shorten(summary.decided, _MAX_TITLE)} ({shorten(summary.supersession_note, _MAX_TITLE)})"
    title = shorten(summary.title or summary.decided, _MAX_TITLE)
    return title if summary.is_in_force else f"{title} (proposed, not in force)"


def _rest_line(count: int, file: str) -> str:
    word = shell_word(f"./{file}" if file.startswith("-") else file)
    command = f"`discuss-guard why {word if len(word) <= _MAX_PATH else 'PATH'}` shows each in full."
    return f"And {count} more. {command}" if count else command
