"""After any writer, every word, link target and comment that was in some file is still in some file.

SEEDS=1000 in the environment runs the property for minutes.
"""

import itertools
import os
import random
import re
import shlex

import pytest

from helpers import KEY, OUTLINE, assert_refused, confirmed

SEEDS = int(os.environ.get("SEEDS", 12))
FOLDER = f".discuss/{KEY}"
REDIS = f"{FOLDER}/decisions/D01-use-redis.md"
LINK = "([D01](decisions/D01-use-redis.md))"

# Each @ becomes a word that occurs nowhere else, so that no copy hides its loss.
INLINES = [
    *("@", "@ @", "`@`", "**@**", "~~@~~ @", "(@)", "<!-- @ -->", "<https://x.example/@>", "[[@|@]]"),
    *("[@](https://x.example/@)", '[@](https://x.example/a "@")', "![@](@.png)", "![](@.png)", '<img src="@.png">'),
    *("[@](decisions/D77-@.md)", "[~~@~~ @](decisions/D01-old.md#@)", "[[D01-old|@]]", "[D01](decisions/D01-old.md)"),
]
ITEMS = {
    "": ["- %\n", "- %\n  - %\n", "- %\n\n  %\n\n", "- %\n  <!-- @ -->\n", "- %\n  ```\n  @\n  ```\n", "- % ^@\n"],
    "\n": ["1. %\n", "1. [x] %\n   - %\n"],
    "| # | What | Remark |\n|-|-|-|\n": ["| 1 | % | % |\n", "| 2 | % | |\n", "| 3 | % | @ | @ |\n"],
    "<!-- @ -->\n\n": ["### D1: %\n\n%\n\n", "### D2: %\n\n<!-- @ -->\n\n- %\n\n", "### D3: %\n\n> %\n\n"],
    "@\n\n": ["**D1**: %\n\n", "**D2: @ @**\n- %\n\n", "**D3**: % <!-- @ -->\n\n"],
}
PLACEHOLDERS = ["None yet (@)\n", "- TBD <!-- @ -->\n", "- None\n  - %\n", "([@](https://x.example/@))\n", "- ~~@~~\n"]
RECORDS = [
    "# %\n\nStatus: Accepted\n\n%\n",
    "# %\n\n- Status: Accepted, %\n- Superseded by: ~~@~~\n\n%\n",
    "# %\n\n- Status: **Accepted** <!-- @ -->\n- Superseded by: <!-- @ --> none\n\n%\n",
    "# @\n\n## Status\n\n~~@~~ Accepted\n\n## Context\n\n%\n\n#### Status\n\n@\n",
    "---\nstatus: accepted\n---\n# @\n\n%\n\n#### Status\n\n@\n",
    '---\nstatus: "accepted, see [@](https://x.example/@)" # @\n---\n# @\n\n%\n',
    "---\nstatus:\n  - accepted\n  - @\n---\n# @\n\n%\n",
    "# @\n\n| Status | Accepted ![](@.png) |\n|-|-|\n| Owner | % |\n\n%\n",
]
TOKEN = r"w[0-9]+q"


class Story:
    """A workspace in which random commands and edits by hand take turns."""

    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.serial = itertools.count()
        self.line_end = self.random.choice(["\n", "\r\n"])
        above, forms = self.random.choice(list(ITEMS.items()))
        items = above + "".join(self.random.choices(forms, k=4))
        section = items if self.random.random() < 0.85 else self.random.choice(PLACEHOLDERS)
        self.write(OUTLINE, f"# @\n\n## Confirmed\n\n{section}\n## Open\n\n- %\n")
        self.write(f"{FOLDER}/decisions/D01-old.md", self.random.choice(RECORDS))
        self.write("docs/adr/0001-old.md", self.random.choice(RECORDS))
        self.write(f"{FOLDER}/notes/acknowledged.md", "# Acknowledged\n\n- 2026-01-02: %\n")

    def filled(self, form):
        form = re.sub("%", lambda _: " ".join(["@", *self.random.sample(INLINES, self.random.randint(0, 2))]), form)
        return re.sub("@", lambda _: f"w{next(self.serial)}q", form).replace("\n", self.line_end)

    def write(self, name, form):
        self.folder.write(name, self.filled(form))

    def texts(self):
        return {name: data.decode() for name, data in self.folder.files().items() if name.endswith(".md")}

    def tokens(self):
        return set(re.findall(TOKEN, " ".join(self.texts().values())))

    def decisions(self):
        return sorted(name for name in self.texts() if "/decisions/" in name or "/adr/" in name)

    def edit_by_hand(self):
        name = self.random.choice([OUTLINE, *self.decisions()[-3:]])
        text = self.folder.read(name)
        pattern, form = self.random.choice(
            [
                (TOKEN, "@"),
                (TOKEN, r"\g<0> %"),
                (rf"(?m)^- {TOKEN}[^\r\n]*", "\\g<0>\n  - %"),
                (rf"(?m)^ +(?:- )?{TOKEN}[^\r\n]*", ""),
                (rf"(?m)^- {TOKEN}[^\r\n]*", ""),
            ]
        )
        matches = list(re.finditer(pattern, text))
        if matches:
            match = self.random.choice(matches)
            self.folder.write(name, text[: match.start()] + match.expand(self.filled(form)) + text[match.end() :])

    def command(self):
        """Its words, and those of them that must be in some file afterwards."""
        items = self.folder.status("--clock", "mtime")["items"]
        item = self.random.choice(items or [{"line": 1}])["line"]
        recorded = self.random.choice([each for each in items if each["record"]] or [{"line": item}])["line"]
        decision = self.random.choice(self.decisions())
        quote = self.random.choice(re.findall(r"(?m)^- (w[\w ]+)", self.folder.read(decision)) or ["@"])
        decide = f"decide {KEY} {self.random.choice(['', '', '--adr'])}"
        form = self.random.choice(
            [
                f"{decide} --add '@ @' --why @",
                f"{decide} --add '{quote}' --why @",
                f"{decide} --item {item} --why @",
                f"{decide} --item {item} --why @ --applies-to @/",
                f"{decide} --item {item} --supersedes {decision} --why @",
                f"{decide} --add @ --replaces {item} --why @",
                f"{decide} --add @ --replaces {recorded} --why @",
                f"decide {KEY} --item {recorded} --amend --why @",
                f"decide {KEY} --item {recorded} --amend --applies-to @/",
                f"decide {KEY} --item {recorded} --amend",
                f"ack {KEY} --item {item} --reason @",
                f"decide --adr @ --proposed --supersedes {decision} --why @",
                f"revise {self.decisions()[-1]} --status {self.random.choice(['accepted', 'rejected'])} --why @",
                f"revise {decision} --status retired --why @",
                f"revise {decision} --applies-to src/ --why @",
                f"renumber {decision}",
                "migrate",
            ]
        )
        return self.filled(form)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_word_is_still_in_some_file(folder, seed):
    story = Story(folder, seed)
    for _ in range(10):
        for _ in range(story.random.randint(0, 3)):
            story.edit_by_hand()
        command = story.command()
        texts, tokens = story.texts(), story.tokens()
        done = folder.guard(*shlex.split(command))
        if done.returncode:
            assert_refused(done)
            assert story.texts() == texts, command
        else:
            typed = re.findall(rf"--(?:why|reason|applies-to) ({TOKEN})", command)
            replaced = re.findall(TOKEN, done.stdout.partition("Took out these patterns:")[2])
            assert {*tokens, *typed} - story.tokens() == set(replaced), (command, texts)


def decide(folder, arguments):
    done = folder.guard("decide", KEY, *shlex.split(arguments))
    assert done.returncode == 0, done.stderr


def test_amend_leaves_a_sub_bullet_that_only_the_record_has(folder):
    decide(folder, "--add 'Use Redis' --why a")
    folder.write(REDIS, folder.read(REDIS).replace("- Use Redis\n", "- Use Redis\n  - version 7\n"))
    decide(folder, "--item Redis --amend --applies-to src/")
    assert folder.read(REDIS).endswith("- Use Redis\n  - version 7\n\n## Why\n\na\n")


def test_amend_leaves_detail_that_was_trimmed_from_the_outline(folder):
    folder.write(OUTLINE, confirmed("Use Redis\n  - version 7"))
    decide(folder, "--item Redis --why a")
    folder.write(OUTLINE, confirmed(f"Use Redis everywhere {LINK}"))
    decide(folder, "--item Redis --amend")
    assert folder.read(REDIS).endswith("- Use Redis everywhere\n\n  version 7\n\n## Why\n\na\n")


@pytest.mark.parametrize("more", [", per [the benchmark](https://x.example/b)", " ![](b.png)", " <!-- b -->", " ~~b~~"])
def test_replaces_keeps_as_written_what_the_quote_lacks(folder, more):
    folder.write(OUTLINE, confirmed(f"Use Redis{more}"))
    decide(folder, "--item Redis --why a")
    item = folder.read(OUTLINE).splitlines()[-1]
    decide(folder, "--add 'Use PG' --replaces Redis --why b")
    assert folder.read(f"{FOLDER}/decisions/D02-use-pg.md").endswith(f"```markdown\n{item}\n```\n")


def test_replaces_repeats_nothing_that_the_quote_has(folder):
    decide(folder, "--add 'Use Redis' --why a")
    decide(folder, "--add 'Use PG' --replaces Redis --why b")
    assert folder.read(f"{FOLDER}/decisions/D02-use-pg.md").endswith("## Why\n\nb\n")


def test_a_later_status_that_is_about_something_else_is_left_alone(folder):
    body = "# Redis\n\nWe run it.\n\n#### Status\n\nok\n"
    folder.write(OUTLINE, confirmed("Use S3"))
    folder.write(REDIS, f"---\nstatus: accepted\n---\n{body}")
    decide(folder, "--item S3 --supersedes D01 --why a")
    assert folder.read(REDIS) == f"---\nstatus: superseded by [D02](D02-use-s3.md)\n---\n{body}"


@pytest.mark.parametrize("separator", [":", " -", ", see", " →"])
def test_a_link_at_the_end_of_an_item_is_no_part_of_the_title_or_the_quote(folder, separator):
    folder.write(OUTLINE, confirmed(f"Use Postgres{separator} [D01](decisions/D01-use-redis.md)"))
    folder.write(REDIS, "# Use Redis\n\nWe run it.\n")
    decide(folder, "--item Postgres --supersedes D01 --why a")
    text = folder.read(f"{FOLDER}/decisions/D02-use-postgres.md")
    assert text.startswith("# Use Postgres\n")
    assert text.endswith("\n- Use Postgres\n\n## Why\n\na\n")
    assert folder.rules("--all") == []


@pytest.mark.parametrize("heading", ["## Status", "Status\n======", "<h2>Status</h2>", "# More\n\nStatus:"])
@pytest.mark.parametrize("kind", ["--adr", "--no-adr"])
def test_a_reason_stays_text(folder, heading, kind):
    arguments = f"--add 'Use Redis' {kind} --why 'a\n\n{heading}\n\nSuperseded by D09'"
    decide(folder, arguments)
    decide(folder, arguments)
    (decision,) = folder.report("list")["decisions"]
    assert decision["status"] == "confirmed"
    assert folder.read(decision["path"]).endswith("\n\nSuperseded by D09\n")


@pytest.mark.parametrize("why", ["Superseded by: D09", "Status: Rejected", "Applies to: `src/`"])
def test_a_dated_line_never_becomes_a_field(folder, why):
    folder.write(OUTLINE, confirmed(f"Use Redis {LINK}"))
    folder.write(REDIS, "# Use Redis\n\nWe run it.\n")
    folder.guard("decide", KEY, "--item", "Redis", "--amend", "--why", why)
    assert folder.report("list")["decisions"][0]["status"] is None
    assert folder.report("why", "src/a.py")["files"][0]["decisions"] == []


def test_a_heading_in_a_reason_is_kept_if_it_does_no_harm(folder):
    decide(folder, "--add 'Use Redis' --why 'a\n\n## Consequences\n\nb'")
    assert folder.read(REDIS).endswith("a\n\n## Consequences\n\nb\n")
