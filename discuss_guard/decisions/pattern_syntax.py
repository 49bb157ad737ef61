"""What one pattern means: as in .gitignore, with braces. pathspec translates it into a regular expression."""

import re

from discuss_guard.decisions.pattern_match import Pattern
from discuss_guard.errors import GuardError

WHOLE_PROJECT = ("**", "**/*", "/**", "./**", "*", ".", "./")
"""These are the same as no pattern."""
COMMA = r"(?<!\\)[,，、;](?![^{}]*(?:\{[^{}]*\}[^{}]*)*\})"
"""What separates patterns: a comma that is not in braces."""

_MAX_CHOICES = 100
_MAX_DOUBLE_STARS = 3
_MAX_FURTHER_STARS = 2
_BRACES = r"(?<!\\)\{([^{}]*,[^{}]*)\}"
_NOT_LITERAL = r"\[.*\]|\\.|[*?/!]"
_ROUTE_PARAMETER = r"\[\[\.\.\.|\[[^\W\d]{2,}-[\w-]{2,}\]"  # no range, but a name: app/[[...slug]]/, app/[post-id]/
# pathspec hands what is in brackets to `re`, which reads these in another way than git does.
_MISREAD_BRACKETS = r"(?<!\\)\[[^\]]*(?:[\[\\/]|&&|\|\||~~|--|$)"


class BadPattern(GuardError):
    """The message says what is wrong with the pattern, and how to write it."""


def translate(glob: str) -> list[Pattern]:
    """One for each choice in its braces, and one that takes its brackets and braces as part of a name."""
    if re.search(r"\\\w", glob):
        raise BadPattern("it has a backslash. Write paths with /.")
    glob = re.sub(r"^(!?)\./", r"\1/", glob)
    choices = _expanded(glob)
    as_names = [re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", choice) for choice in choices]
    as_ranges = [choice for choice in choices if not re.search(_ROUTE_PARAMETER, choice)]
    with_braces = [] if "*" in glob or "[" in glob else [glob]
    return [_translated(each) for each in dict.fromkeys([*as_ranges, *as_names, *with_braces])]


def typed_globs(text: str, workspace_folder: str) -> list[str]:
    """The patterns to write for one --applies-to. Raises BadPattern if one cannot be read."""
    if not text.strip() or not text.isprintable() or "`" in text:
        raise BadPattern("it must be a pattern as in .gitignore, such as 'src/cache/**'.")
    globs: list[str] = []
    for part in re.split(COMMA, text):
        words = part.split()
        globs += words if all("/" in word or "*" in word for word in words) else [part.strip()]
    globs = [_from_workspace(re.sub(r",\s+", ",", glob), workspace_folder) for glob in globs]
    globs = [glob for glob in globs if glob not in WHOLE_PROJECT]
    for glob in globs:
        translate(glob)
    return globs


def from_top(glob: str) -> str:
    """The pattern, made to start at the workspace's folder. Without a slash, it would fit in any folder."""
    return glob if "/" in glob.rstrip("/") or glob in WHOLE_PROJECT else f"/{glob}"


def _from_workspace(glob: str, folder: str) -> str:
    """An absolute path becomes relative. Any other leading slash stands for the workspace's folder."""
    sign = "!" if glob.startswith("!") else ""
    path = glob.removeprefix("!")
    parent = folder.rpartition("/")[0]
    if f"{path}/".startswith(f"{folder}/"):
        return sign + from_top(path.removeprefix(folder).lstrip("/") or "**")
    if path.startswith("~/") or (parent and path.startswith(f"{parent}/")):
        raise BadPattern("it is outside the workspace. Give a path from the workspace's folder.")
    return glob


def _expanded(glob: str) -> list[str]:
    done = []
    waiting = [glob]
    while waiting:
        glob = waiting.pop()
        braces = re.search(_BRACES, glob)
        if braces:
            waiting += [glob[: braces.start()] + each.strip() + glob[braces.end() :] for each in braces[1].split(",")]
        else:
            done.append(glob)
        if len(done) + len(waiting) > _MAX_CHOICES:
            raise BadPattern(f"its braces give more than the limit of {_MAX_CHOICES} choices. Use a * for some.")
    return done


def _translated(glob: str) -> Pattern:
    names = glob.removeprefix("!").split("/")
    if ".." in names or "." in names or "" in names[1:-1]:
        raise BadPattern("no path from the workspace can fit it. Write it as in .gitignore.")
    if re.search(_MISREAD_BRACKETS, glob):
        raise BadPattern("its brackets cannot be read. Write a range such as [0-9], or \\[ for a bracket.")
    # The time that a match takes multiplies with each ** and with each further * in one name.
    further_stars = sum(name.count("*") - 1 for name in names if "*" in name and name != "**")
    if further_stars > _MAX_FURTHER_STARS or names.count("**") > _MAX_DOUBLE_STARS:
        raise BadPattern("it has too many stars to be matched quickly. Use fewer.")

    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern  # it takes 30 ms to import

    try:
        pattern = GitIgnoreSpecPattern(re.sub(r"/\*\*/$", "/*/", glob))  # git takes a/**/ for the folders in a
    except (ValueError, re.error):
        pattern = None
    if pattern is None or pattern.regex is None:
        raise BadPattern("it is not valid. Write it as in .gitignore.")
    needed_text = max(re.split(_NOT_LITERAL, glob.strip()), key=len)
    expression = re.sub(r"\[\^(?!/)", "(?!/)[^", pattern.regex.pattern)  # in git, [!a] is never a slash
    return needed_text, expression, bool(pattern.include)
