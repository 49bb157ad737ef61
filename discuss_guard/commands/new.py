"""The `new` command."""

import os

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.decisions.ids import slug
from discuss_guard.recording.start import start_discussion
from discuss_guard.sources.disk.paths import relative
from discuss_guard.text.wording import one_line


@click.command(short_help="Start a discussion.")
@click.argument("words", metavar="TOPIC", nargs=-1, required=True)
def new(words: tuple[str, ...]) -> None:
    """Creates today's outline for TOPIC, and prints its path. Never overwrites.

    \b
    Example:
      discuss-guard new 'Cache design'
    """
    topic = one_line(" ".join(words))
    if not slug(topic):
        raise click.UsageError("TOPIC must have a letter or a digit.")
    project = options.project_to_write_in(with_adrs=False)
    path = start_discussion(project, topic)
    print_line(relative(os.path.join(project.folder, path), os.path.realpath(".")))
