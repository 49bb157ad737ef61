import pytest

from discuss_guard.sources.git.ignore_files import ignored_paths
from helpers import Repo


def test_the_same_paths_are_ignored_as_by_git(repo, home):
    (home / "ignore").write_text("*.mine\n")
    repo.git("config", "--global", "core.excludesFile", "~/ignore")
    repo.write(".git/info/exclude", "*.local\n")
    repo.write(".gitignore", "\ufeff*.log\r\n!\r\nbad\\\r\nscratch/\r\n/top.txt\r\n")
    repo.write("a/.gitignore", "!kept.log\n/here.txt\n")
    names = ["x.mine", "x.local", "x.log", "kept.log", "tracked.log", "scratch/x.md", "top.txt", "here.txt", "x.md"]
    paths = [f"{folder}{name}" for folder in ("", "a/", "a/b/") for name in names]
    for path in paths:
        repo.write(path, "x")
    repo.git("add", "-f", "a/tracked.log")
    by_git = repo.git("ls-files", "--others", "--ignored", "--exclude-standard").splitlines()
    assert ignored_paths(str(repo.path), paths) == set(by_git)


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
@pytest.mark.parametrize("form", ["--index-version=2", "--index-version=4", "--split-index"])
def test_a_tracked_file_is_not_ignored_in_any_form_of_the_index(tmp_path, object_format, form):
    repo = Repo.create(tmp_path / "repo", f"--object-format={object_format}")
    repo.write(".gitignore", "*.log")
    tracked = [f"a/{'long' * 40}.log", *(f"a/{'x' * length}.log" for length in range(1, 10))]
    for path in (*tracked, "a/planned.log"):
        repo.write(path, "x")
    repo.git("add", "-f", *tracked)
    repo.git("add", "-f", "--intent-to-add", "a/planned.log")
    repo.git("update-index", form)
    assert ignored_paths(str(repo.path), [*tracked, "a/planned.log", "x.log", "a/y.log"]) == {"x.log", "a/y.log"}
