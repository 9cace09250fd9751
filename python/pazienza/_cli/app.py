"""The list of commands, and the one place where an error becomes a message and an exit status."""

import inspect
from importlib import import_module

import click

from pazienza._base.errors import describe_error, escaped
from pazienza._cli.output import BAD_INPUT, CHECK_FAILED, CLOSED_PIPE, INTERRUPTED, note
from pazienza._core import IllegalMoveError, ReplayError, __version__

# Each command's module and its line in `--help`. Only the module of the command that runs is imported.
COMMANDS = {
    "deal": ("show", "Print a deal, or check and tidy a position."),
    "simulate": ("many", "Play many games and count the wins."),
    "solve": ("solve", "Find a win, or the best that a deal allows."),
    "survey": ("many", "Solve many deals and count the winnable ones."),
    "analyse": ("solve", "Find the move that lost a recorded game."),
    "review": ("advice", "Tell a game's mistakes from its luck."),
    "hint": ("advice", "Suggest a move and a line to follow."),
    "play": ("play", "Play in the terminal or the browser."),
    "render": ("show", "Draw a position as SVG, or a replay as a web page."),
    "crosscheck": ("crosscheck", "Check an engine against the pure-Python reference."),
    "verify": ("verify", "Play replays through, and name each that does not hold."),
    "bench": ("bench", "Measure how fast this machine plays and solves."),
}


class _Commands(click.Group):
    """Its list holds only placeholders, which are enough for `--help` and to correct a mistyped name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, None if name is None else _imported(name), rest

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except click.exceptions.Exit:
            raise
        except click.ClickException as error:  # Click prints these itself, and they may quote an argument.
            error.message = escaped(error.message)  # type: ignore[misc]
            raise
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            ctx.exit(CLOSED_PIPE)
        except Exception as error:
            note(f"Error: {describe_error(error)}")
            ctx.exit(CHECK_FAILED if isinstance(error, IllegalMoveError | ReplayError) else BAD_INPUT)


def _imported(name: str) -> click.Command:
    module, _ = COMMANDS[name]
    command: click.Command = getattr(import_module(f"pazienza._cli.{module}"), name)
    # This mark keeps Click from rewrapping the examples.
    command.help = inspect.cleandoc(command.help or "").replace("\n\nExample", "\n\n\b\nExample")
    return command


@click.group(
    cls=_Commands,
    commands=[click.Command(name, short_help=summary) for name, (_, summary) in COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="pazienza %(version)s", help="Show the version.")
def app() -> None:
    """Deal, play, solve and study the solitaire games Roman, Trumps Row and their relatives.

    Exit status: 0 done, 1 a check failed, 2 bad usage or unreadable input, 130 Ctrl-C.
    """
