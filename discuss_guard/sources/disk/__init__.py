"""Paths, files and YAML, with errors that name the cause."""
