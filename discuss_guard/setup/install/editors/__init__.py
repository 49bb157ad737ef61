"""Editors that change one entry of a JSON or YAML text, and keep its comments and layout."""


def with_final_newline(text: str) -> str:
    return text + "\n" if text and not text.endswith("\n") else text
