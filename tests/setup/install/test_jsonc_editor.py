"""A settings file keeps every byte of the user's, or is refused."""

import pytest

from helpers import assert_refused

SETTINGS = ".claude/settings.json"


@pytest.mark.parametrize(
    "original",
    [
        '{"theme":"dark"}',
        '{\n\t"z": 1.50,\n\t"a": "caf\\u00e9 缓存"\n}',
        '\ufeff{\r\n    "theme": "dark" // mine\r\n    /* } */\r\n}\r\n',
        '// top\n{\n  "url": "http://x/*y*/",\n  "hooks": {\n    "Other": [],\n  },\n}\n',
        '{\n  "hooks": {\n    "AfterAgent": [\n      {"hooks": [{"command": "theirs"}]} // why\n    ]\n  }\n}\n',
        "{\n  // nothing yet\n}\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_users_settings_stay_as_they_were(repo, original, encoding):
    path = repo.write(".gemini/settings.json", original.encode(encoding))
    path.chmod(0o600)
    mode = path.stat().st_mode
    repo.guard("install", "gemini")
    text = path.read_bytes().decode(encoding)
    rest = iter(text)
    assert all(char in rest for char in original), "only additions"
    assert text.rfind("theirs") < text.index("discuss-guard hook")
    assert text.count("\r\n") == (text.count("\n") if "\r" in original else 0)
    repo.guard("uninstall", "gemini")
    assert (path.read_bytes(), path.stat().st_mode) == (original.encode(encoding), mode)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('{\n"a": 1\n"b": 2}', 3),
        ("{\n// note\n}", 2),
        ('{\n"a": 1,}', 2),
        ("[]", 1),
        ('{\n"hooks": []}', 2),
        ("[" * 9999, 1),
    ],
    ids=range(6),
)
def test_a_file_that_does_not_parse_is_left_alone(repo, text, line):
    repo.write(SETTINGS, text)
    assert_refused(repo.guard("install", "claude", "codex"), f"{SETTINGS}:{line}:")
    assert repo.read(SETTINGS) == text
    assert ".codex/hooks.json" in repo.files()
