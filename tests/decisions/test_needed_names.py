"""The names by which decisions are looked up never rule out a path that their pattern fits."""

import pytest

from discuss_guard.decisions.pattern_match import fits, needed_names
from discuss_guard.decisions.pattern_syntax import translate


@pytest.mark.parametrize(
    ("glob", "path", "names"),
    [
        ("packages/a1/**", "packages/a1/b.py", ["packages", "a1"]),
        ("./src/", "src/a.py", ["src"]),
        ("*.py", "src/a.py", []),
        ("src/{a/b/c,d}/e.py", "src/d/e.py", ["src", "e.py"]),
        ("{a,b}/x/{c,d}", "a/x/c", []),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", ["app", "page.tsx"]),
        ("src/a{", "src/a{", ["src"]),
        ("src/\\#a", "src/#a", ["src"]),
    ],
)
def test_a_path_that_fits_has_the_needed_names(glob, path, names):
    assert fits(translate(glob), path)
    assert needed_names(glob) == names
    assert set(names) <= set(path.split("/"))
