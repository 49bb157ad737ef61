"""Paths, where Windows differs."""

import ntpath
import os

from discuss_guard.sources.disk.paths import relative


def test_a_path_on_another_drive_is_absolute(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(os, "path", ntpath)
        windows.setattr(os, "sep", "\\")
        paths = relative("D:\\code\\app", "C:\\Users"), relative("C:\\code\\app", "C:\\code")
    assert paths == ("D:/code/app", "app")
