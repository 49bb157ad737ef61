"""Editors that change one entry of a JSON or YAML text, and keep its comments and layout."""
