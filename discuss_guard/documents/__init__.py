"""Reads what people write: Markdown, outlines, links and decisions' names. Pure."""
