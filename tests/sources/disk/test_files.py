"""Paths and writes, where Windows differs."""

import ntpath
import os

import pytest

from discuss_guard.sources.disk.files import retry_while_denied
from discuss_guard.sources.disk.paths import relative


def denied_at_first(times):
    calls = []

    def action():
        calls.append(None)
        if len(calls) <= times:
            raise PermissionError(13, "Access denied")

    return action, calls


def test_a_file_that_is_held_open_is_retried_for_a_short_while():
    action, calls = denied_at_first(2)
    retry_while_denied(action)
    assert len(calls) == 3
    with pytest.raises(PermissionError):
        retry_while_denied(denied_at_first(99)[0])


def test_a_path_on_another_drive_is_absolute(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(os, "path", ntpath)
        windows.setattr(os, "sep", "\\")
        paths = relative("D:\\code\\app", "C:\\Users"), relative("C:\\code\\app", "C:\\code")
    assert paths == ("D:/code/app", "app")
