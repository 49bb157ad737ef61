"""Outlines: their headings, items and points, how they are edited, and the waivers of items. Pure."""
