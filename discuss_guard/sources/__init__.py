"""Where files and settings come from: the working tree, git, the snapshot and the config."""
