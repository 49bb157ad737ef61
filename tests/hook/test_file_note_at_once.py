"""An agent reads in parallel, so one call of the hook can run in the middle of another."""

from types import SimpleNamespace

from discuss_guard.decisions.applies import DECLARED, Applying
from discuss_guard.hook.context import note_text


def entry(title):
    summary = SimpleNamespace(
        title=title, decided=title, supersession_note=None, is_in_force=True, remarks=[], reason=None
    )
    return note_text.Entry("a.py", Applying(summary, DECLARED), "record.md", "/record.md")


def test_overlapping_calls_give_each_title_once(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    entries = [[entry(f"Choice {number}") for number in range(5)]]
    full_lines = note_text._full_lines
    notes = []

    def run_another_call_first(in_full):
        monkeypatch.setattr(note_text, "_full_lines", full_lines)
        notes.append(note_text.note_for(entries, "reader") or "")
        return full_lines(in_full)

    monkeypatch.setattr(note_text, "_full_lines", run_another_call_first)
    notes.append(note_text.note_for(entries, "reader"))

    assert ["".join(notes).count(f"Choice {number}") for number in range(5)] == [1] * 5
