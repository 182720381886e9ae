"""The arguments that a user hands on to Playwright."""

import argparse
import os
from collections.abc import Sequence
from glob import escape, glob

from suitewise.errors import SuitewiseError
from suitewise.syntax.suffixes import is_script

# With these, Playwright waits for a person, or runs other tests than it is asked to.
_UNFIT = ("--ui", "--ui-host", "--ui-port", "--debug", "--list", "--last-failed", "--shard")


class PlaywrightArguments:
    """The user's arguments. `config` is the file that they name, if any, and `rest` is all else."""

    def __init__(self, arguments: Sequence[str]) -> None:
        for argument in arguments:
            if (flag := argument.partition("=")[0]) in _UNFIT:
                raise SuitewiseError(f"a probe cannot run Playwright with {flag}")
        if arguments and not arguments[0].startswith("-"):
            raise SuitewiseError(f"{arguments[0]}: name the tests before `--`")
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("-c", "--config", nargs="?", const="")
        known, self.rest = parser.parse_known_args(arguments)
        self.config = None if known.config is None else _config_file(known.config)


def has_default_name(path: str) -> bool:
    """`playwright.config.prod.ts` has not."""
    return os.path.splitext(os.path.basename(path))[0] == "playwright.config"


def _config_file(given: str) -> str:
    inside = glob(os.path.join(escape(given), "playwright.config.*")) if given else []
    for path in (given, *sorted(filter(has_default_name, inside))):
        if os.path.isfile(path) and is_script(path):
            return os.path.realpath(path)
    raise SuitewiseError(f"--config {given}: no Playwright config is there")
