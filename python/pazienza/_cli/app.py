"""The list of commands, and the one place where an error becomes a message and an exit status."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from pazienza import __version__
from pazienza._base.errors import describe_error, escaped
from pazienza._cli.advice import hint, review
from pazienza._cli.bench import bench
from pazienza._cli.crosscheck import crosscheck
from pazienza._cli.many import simulate, survey
from pazienza._cli.output import BAD_INPUT, CHECK_FAILED, CLOSED_PIPE, INTERRUPTED, note
from pazienza._cli.play import play
from pazienza._cli.rule_flags import with_rule_flags
from pazienza._cli.show import deal, render
from pazienza._cli.solve import analyse, solve
from pazienza._cli.verify import verify
from pazienza._core import IllegalMoveError, ReplayError

COMMANDS: list[Callable[..., None]] = [
    deal,
    simulate,
    solve,
    survey,
    analyse,
    review,
    hint,
    play,
    render,
    crosscheck,
    verify,
    bench,
]


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> None:  # noqa: ANN401 - the class differs between versions of Typer
        try:
            super().invoke(ctx)
        except (typer.Exit, typer.Abort):
            raise
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
        except BrokenPipeError:
            raise typer.Exit(CLOSED_PIPE) from None
        except Exception as error:
            # Typer prints its own errors, which may quote an argument. Their class varies with its version.
            if hasattr(error, "format_message") and hasattr(error, "message"):
                error.message = escaped(error.message)
                raise
            note(f"Error: {describe_error(error)}")
            failed_check = isinstance(error, IllegalMoveError | ReplayError)
            raise typer.Exit(CHECK_FAILED if failed_check else BAD_INPUT) from None


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Plain help and errors: no box splits a message, and brackets are only text.
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"pazienza {__version__}")
        raise typer.Exit


@app.callback()
def _pazienza(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Deal, play, solve and study the solitaire games Roman, Trumps Row and their relatives.

    Exit status: 0 done, 1 a check failed, 2 bad usage or unreadable input, 130 Ctrl-C.
    """


def _help(command: Callable[..., None]) -> str:
    """The docstring, with its examples marked so that Typer does not rewrap them."""
    return (inspect.getdoc(command) or "").replace("\n\nExample", "\n\n\b\nExample")


for _command in COMMANDS:
    app.command(help=_help(_command))(with_rule_flags(_command))
