"""All reading and writing: the working tree, git, the config, the snapshot and the cache."""
