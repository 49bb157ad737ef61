"""Finds the workspace, and reads its config."""
