"""The `modsite` command."""

import atexit
import gc
import os
import signal
import sys
from typing import Annotated

import typer

from modsite import __version__
from modsite.cli import (
    adding,
    explaining,
    models,
    scoring,
    serving,
    starting,
    step,
    submit,
    training,
)
from modsite.errors import ModsiteError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    scoring.scan,
    scoring.predict,
    explaining.explain,
    scoring.evaluate,
    training.demo,
    starting.init,
    adding.add,
    training.run,
    training.ui,
    submit.submit,
    serving.serve,
    serving.deploy,
):
    app.command()(command)
app.add_typer(models.app, name="models")
app.command(hidden=True)(step.step)


def _version(asked: bool) -> None:
    if asked:
        print(f"modsite {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find RNA modification sites, and train, gate and register the models that do."""


def main() -> None:
    # Collecting garbage during imports and at exit would take a fifth of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Leaving by an exception removes scratch files and stops child processes.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        app(prog_name="modsite")
    except ModsiteError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _fail(message: str) -> None:
    from modsite.files import say

    say(f"error: {message.replace(os.linesep, ' ')}")
    sys.exit(1)
