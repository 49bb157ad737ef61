"""The command group, and the one place where errors become a line and an exit code."""

import importlib
import os
import sys

import click

from discuss_guard import __version__
from discuss_guard.commands.console import complain, use_utf8
from discuss_guard.commands.options import directory_option
from discuss_guard.core.errors import explain

_COMMANDS = ("check", "status", "log", "decide", "ack", "install", "uninstall", "doctor", "migrate", "hook")


class _Commands(click.Group):
    """Loads only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__package__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="discuss-guard %(version)s")
@directory_option
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Notices when a design discussion moves on without its decisions being recorded.

    \b
    Examples:
      discuss-guard install      set up the agents and hooks that this project uses
      discuss-guard status       see every discussion
      discuss-guard check        see what is unrecorded, and the command that fixes it

    Exit codes: 0 passed, 1 findings at error severity, 2 could not check.
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())
        ctx.exit(2)


def run_cli(args: list[str]) -> None:
    use_utf8()
    code = 2
    try:
        with cli.make_context("discuss-guard", args) as ctx:
            code = cli.invoke(ctx) or 0
    except click.exceptions.Exit as done:
        code = done.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "discuss-guard"
        complain(f"{' '.join(error.format_message().split())} See `{command} --help`.")
    except click.ClickException as error:
        complain(error.format_message())
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
    except (KeyboardInterrupt, click.Abort):
        complain("interrupted.")
    except Exception as error:
        complain(explain(error))
    sys.exit(code)
