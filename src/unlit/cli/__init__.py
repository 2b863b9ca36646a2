"""The command line. Each command is a module, imported only when it is run."""

import errno
import io
import os
import sys
from importlib import import_module

import click

from unlit import __version__
from unlit.cli import status
from unlit.cli.terminal import complain, worded
from unlit.model.answers import Undecided
from unlit.model.errors import BadInput

_COMMANDS = ("play", "solve", "deal", "check", "pack", "analyze", "explain", "records", "site")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            raise click.UsageError(
                f"no such command {cmd_name!r}; choose from {', '.join(_COMMANDS)}"
            )
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_play = not args or args[0].startswith(("--port", "--no-browser"))
        return super().parse_args(ctx, ["play", *args] if is_play else args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="unlit")
def unlit() -> None:
    """Play, solve, deal and explain Lights Out and its relatives.

    \b
    Examples:
      unlit                               play in the browser
      unlit solve '#.#/.#./#.#'           the shortest solution of a board
      unlit deal --size 7 --par 12        a board that needs exactly 12 presses
      unlit analyze --rules mini          what is true of a handheld's rules
    """


def run(args: list[str]) -> int:
    """Click's own `main` is passed over, since it exits with 1 on Ctrl-C and on a closed pipe."""
    try:
        with unlit.make_context("unlit", args) as context:
            result: int | None = unlit.invoke(context)
        sys.stdout.flush()
        return result or status.SOLVED
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        complain(error.format_message())
    except BadInput as error:
        complain(worded(error))
    except Undecided as error:
        complain(str(error))
        return status.UNDECIDED
    except OSError as error:
        if _is_closed_pipe(error):
            return status.CLOSED_PIPE
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror or str(error)
        complain(f"{error.filename or 'input or output'}: {cause.lower()}")
    except KeyboardInterrupt:
        return status.INTERRUPTED
    except Exception:
        sys.excepthook(*sys.exc_info())
        return status.CRASHED
    return status.BAD_INPUT


def _is_closed_pipe(error: OSError) -> bool:
    is_as_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or (is_as_on_windows and not error.filename)


def main() -> None:
    # Python makes a closed stream None. One that is open the wrong way fails as any file does.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    exit_status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:  # it has been reported, and would be again as Python exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(exit_status)
