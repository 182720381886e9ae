"""Git's own `pre-commit` script, for an installation that has no Python to run pre-commit."""

import os
import re
import shlex
import sys

from suitewise.files.base import ancestors, is_within
from suitewise_hooks.installing import husky
from suitewise_hooks.installing.managers import COMMAND

_SHELL_SCRIPT = re.compile(r"#!.*\b(?:ba|da|k|z)?sh\b")


def command(top: str, start: str) -> str:
    """A line of shell that runs the hook, whatever is on PATH.

    The program comes before npm's launcher, since an editor's git may have no `node`. Paths from
    the top of the work tree come first, so that each worktree runs the version that it installed.
    """
    own = os.path.dirname(sys.executable)
    folders = [own]
    for folder in ancestors(os.path.realpath(start)):
        launchers = os.path.join(folder, "node_modules", ".bin")
        if is_within(folder, top) and os.path.exists(os.path.join(launchers, "suitewise")):
            # Under pnpm the program's path holds its version, so an upgrade moves it.
            is_stable = is_within(own, os.path.join(folder, "node_modules", "@suitewise"))
            inside = [own, launchers] if is_stable else [launchers]
            folders = [*(os.path.relpath(each, top) for each in inside), own]
            break
    return f'PATH={":".join(map(_in_shell, folders))}:"$PATH" {COMMAND} || exit'


def with_command(path: str, text: str, newline: str, line: str) -> str | None:
    """None for a hook in another language, one that is switched off, or a link to a shared one."""
    if not os.path.lexists(path):
        return f"#!/bin/sh\n{line}\n"
    if os.path.islink(path) or not os.access(path, os.X_OK) or not _SHELL_SCRIPT.match(text):
        return None
    # First, so that the script still ends with the exit code of its own last command.
    return husky.with_command(text if "\n" in text else text + newline, newline, line, True)


def _in_shell(folder: str) -> str:
    quoted = shlex.quote(folder.replace(os.sep, "/"))
    if not os.path.isabs(folder):
        return f'"$PWD"/{quoted}'
    return f'"$(cygpath {quoted})"' if os.name == "nt" else quoted  # Git's own shell.
