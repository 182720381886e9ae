"""Reads the command line. Only the command that is named gets imported."""

import argparse
import os
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NoReturn

from suitewise import __version__
from suitewise.errors import SuitewiseError
from suitewise_hooks.commands import SUMMARIES

Command = Callable[[argparse.Namespace], int]

_ABOUT = "Finds the Playwright tests that are flaky or cannot fail."
_ENDING = """\
examples:
  suitewise check               check the suite in this folder
  suitewise check --since main  only what this branch introduces
  suitewise explain WAIT-001    why a rule exists, with examples

'suitewise COMMAND --help' lists a command's flags.
Exit 1 means findings or a low score; exit 2 means that the run itself failed."""
_WIDEST_HELP = 100


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Given no width, argparse imports shutil and three compression libraries to find one.
        try:
            columns = os.get_terminal_size().columns or 80
        except OSError:
            columns = 80
        super().__init__(prog, max_help_position=28, width=min(columns, _WIDEST_HELP) - 2)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(**{"formatter_class": _Formatter, "allow_abbrev": False, **options})

    def error(self, message: str) -> NoReturn:
        raise SuitewiseError(f"{message} (see '{self.prog} --help')")


def parse(arguments: Sequence[str]) -> tuple[Command, argparse.Namespace]:
    """Raises `SuitewiseError` for a bad command line, and `SystemExit` after help."""
    if not arguments or arguments[0] not in SUMMARIES:
        _answer_without_command(arguments)
    name, *rest = arguments
    module = import_module(f"suitewise_hooks.commands.{name}")
    parser = _Parser(prog=f"suitewise {name}", description=f"{SUMMARIES[name]}.")
    module.add_arguments(parser)
    if parser.get_default("handed_on") is not None and "--" in rest:
        # What follows is for another program.
        parser.set_defaults(handed_on=rest[rest.index("--") + 1 :])
        rest = rest[: rest.index("--")]
    args, left_over = parser.parse_known_args(rest)
    if left_over:
        args = _parse_intermixed(parser, rest, left_over)
    return module.run, args


def _parse_intermixed(
    parser: _Parser, arguments: list[str], left_over: list[str]
) -> argparse.Namespace:
    """Allows paths on both sides of a flag, except where a command has subcommands."""
    try:
        return parser.parse_intermixed_args(arguments)
    except TypeError:
        parser.error(f"unrecognized arguments: {' '.join(left_over)}")


def _answer_without_command(arguments: Sequence[str]) -> NoReturn:
    commands = "\n".join(f"  {name:<14}{summary}" for name, summary in SUMMARIES.items())
    parser = _Parser(
        prog="suitewise",
        usage="suitewise COMMAND [ARGUMENTS]",
        description=f"{_ABOUT}\n\ncommands:\n{commands}",
        epilog=_ENDING,
    )
    parser.add_argument("-V", "--version", action="version", version=f"suitewise {__version__}")
    if not arguments:
        parser.error("name a command, such as 'check' or 'score'")
    first = arguments[0]
    if first == "help" and len(arguments) > 1:
        parse([*arguments[1:], "--help"])
    if first == "help" or first.startswith("-"):
        parser.parse_args(["--help" if first == "help" else first])
    parser.error(f"unknown command '{first}'{_suggestion(first)}")


def _suggestion(word: str) -> str:
    from difflib import get_close_matches

    if os.path.exists(word):
        return f"; did you mean 'suitewise check {word}'?"
    close = get_close_matches(word, SUMMARIES, n=1)
    return f"; did you mean '{close[0]}'?" if close else ""
