"""Decisions and ADRs: how they are named, read, found and edited, and which files they apply to. Pure."""
