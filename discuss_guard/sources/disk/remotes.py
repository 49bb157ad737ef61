"""The names of a repository, read from git's config without starting git. The context hook runs this."""

import os

from discuss_guard.sources.disk.git_folder import GitFolder, read_text


def repository_names(top: str | None) -> frozenset[str]:
    """The last part of each remote's URL, in lower case: "shop" for git@example.com:acme/Shop.git."""
    config = read_text(os.path.join(GitFolder(top).common, "config")) if top else ""
    settings = [line.partition("=") for line in config.lower().splitlines()]
    urls = [value.strip(' \t"/') for key, _, value in settings if key.strip() == "url"]
    return frozenset(url.replace(":", "/").rpartition("/")[2].removesuffix(".git") for url in urls)
