"""Discussions and decisions: how each item is recorded, and what a change did to that. Pure."""
