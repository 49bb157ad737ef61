"""The command group, and the one place where errors become a line and an exit code."""

import importlib
import os

import click

from discuss_guard import __version__
from discuss_guard.commands.console import print_error, use_utf8
from discuss_guard.commands.options import directory_option
from discuss_guard.errors import explain
from discuss_guard.text.wording import one_line

_COMPLETE_VARIABLE = "_DISCUSS_GUARD_COMPLETE"
_MODULE_BY_COMMAND = {
    "new": "new",
    "check": "check",
    "status": "show",
    "list": "show",
    "why": "why",
    "log": "show",
    "decide": "decide",
    "revise": "revise",
    "ack": "ack",
    "renumber": "renumber",
    "install": "install",
    "uninstall": "install",
    "doctor": "doctor",
    "migrate": "migrate",
    "hook": "hook",
    "context": "hook",
}


class _Commands(click.Group):
    """Loads only the module of the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_BY_COMMAND)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_BY_COMMAND:
            return None
        module = importlib.import_module(f"{__package__}.{_MODULE_BY_COMMAND[cmd_name]}")
        commands = [value for value in vars(module).values() if isinstance(value, click.Command)]
        return next(command for command in commands if command.name == cmd_name)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="discuss-guard %(version)s")
@directory_option
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Gets the decisions of a design discussion recorded, and brings them back to your coding agent.

    One check runs at the end of the agent's turn, at a commit, on a pull request and here. It refuses a new confirmed
    point that has no record, and prints the fix. Each new conversation is then told of the decisions in force.

    \b
    Examples:
      discuss-guard install        set up the hooks that this project needs
      discuss-guard check          see what is unrecorded, and its fix
      discuss-guard decide cache --add 'Use Redis' --why 'We already run it'
      discuss-guard why src/a.py   see the decisions that apply to a file

    Exit codes: 0 passed, 1 findings at error severity, 2 could not check.
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())
        ctx.exit(2)


def run_cli(args: list[str]) -> int:
    """Runs one command, and returns its exit code."""
    use_utf8()
    if _COMPLETE_VARIABLE in os.environ:
        from click.shell_completion import shell_complete

        return shell_complete(cli, {}, "discuss-guard", _COMPLETE_VARIABLE, os.environ[_COMPLETE_VARIABLE])
    try:
        with cli.make_context("discuss-guard", args) as ctx:
            return int(cli.invoke(ctx) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "discuss-guard"
        print_error(f"{one_line(error.format_message())} See `{command} --help`.")
    except click.ClickException as error:
        print_error(error.format_message())
    except BrokenPipeError:
        pass  # nobody is listening
    except (Exception, KeyboardInterrupt) as error:
        print_error(explain(error))
    return 2
