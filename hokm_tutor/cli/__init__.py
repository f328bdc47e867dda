"""The `hokm-tutor` command: arguments in, one call out.

Each command is a module of this package with `add_arguments(parser)` and `run(args)`.
Only the module of the command that was asked for is imported.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from hokm_tutor.locales import HokmError

PROGRAM = "hokm-tutor"
COMMANDS = {
    "class": "serve the course to a class or a family, each on their own device",
    "duel": "play two bots against each other on the same deals",
    "lab": "open your own copies of the notebooks in JupyterLab",
    "site": "build the course as a static site that runs in the browser",
    "solve": "give the value of each card in a position, with all hands open",
    "advise": "ask the coach what to play, from your own hand and the tricks so far",
    "review": "have the coach review a recorded round",
    "lesson": "start a lesson of your own, or check it",
    "worksheet": "make a sheet of drills or puzzles to print, and its key",
    "results": "make a class's heat map and CSV from its pupils' files",
    "tournament": "play a folder of pupils' bots on the same deals (this runs their code)",
}
_MODULES = {"class": "live_class"}  # Python keeps that word for itself
BAD_INPUT = 2
INTERRUPTED = 130
READER_LEFT = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    _forgive_narrow_consoles()
    try:
        _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except HokmError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return BAD_INPUT
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # As after `| head`. Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return READER_LEFT
    return 0


def _run(words: list[str]) -> None:
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = _Parser(prog=f"{PROGRAM} {name}", description=COMMANDS[name])
    else:
        name, parser = "serve", _main_parser()
        if words and not words[0].startswith("-"):
            parser.error(f"no command is called {words[0]!r}; the commands are {', '.join(COMMANDS)}")
    command = import_module(f"{__name__}.{_MODULES.get(name, name)}")
    command.add_arguments(parser)
    command.run(parser.parse_args(words))


def _main_parser() -> _Parser:
    listing = "\n".join(f"  {name:<12}{summary}" for name, summary in COMMANDS.items())
    return _Parser(
        prog=PROGRAM,
        description="Learn Hokm by playing it. With no command, serves the course and opens it in your browser.",
        epilog=f"commands (each has its own --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _forgive_narrow_consoles() -> None:
    """A console with no ♠ or no Persian prints an escape in its place rather than crashing."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
