from discuss_guard.sources.git.ignore_files import ignored_paths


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
