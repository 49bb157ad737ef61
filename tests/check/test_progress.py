"""The spinner."""

import sys
import time

import pytest

from discuss_guard.check.discussions import progress


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_on_a_terminal_after_a_second(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    with progress("Quick"):
        pass
    with progress("Slow"):
        time.sleep(1.5)
    shown = capsys.readouterr().err
    assert "Quick" not in shown
    assert ("Slow..." in shown and shown.endswith("\x1b[2K")) == is_terminal
