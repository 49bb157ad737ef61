from discuss_guard.check.applicable import globs_that_fit_nothing


def test_hidden_files_count_unless_they_are_a_tools_own(tmp_path):
    for path in (".github/ci.yml", ".env.example", ".venv/a.py"):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).touch()
    assert list(globs_that_fit_nothing([".github/**", ".env.example", "*.py"], str(tmp_path))) == ["*.py"]
