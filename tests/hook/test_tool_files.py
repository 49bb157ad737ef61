"""The files that a shell command names."""

import pytest

from discuss_guard.hook.context.tool_files import files_of


@pytest.mark.parametrize(
    ("command", "is_named"),
    [
        ("pytest src/a.py::test_x[a=1]", True),
        ('bash -lc "cd src && cat a.py"', True),
        ("lint --file=src/a.py", True),
        ("code src/a.py:12:3", True),
        ('git commit -m "Fix src/a.py"', False),
        ("cat src/a.py2", False),
    ],
)
def test_a_file_within_a_word(folder, command, is_named):
    path = folder.write("src/a.py", "")
    assert files_of({"tool_input": {"command": command}}, str(folder.path)) == ([str(path)] if is_named else [])
