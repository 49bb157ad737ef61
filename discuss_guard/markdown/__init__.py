"""Markdown as a reader sees it. It knows nothing about discussions. Pure."""
