"""Learns what is being pushed: from git on standard input, or from pre-commit's variables."""

import os
import re
import sys

from suitewise.errors import SuitewiseError
from suitewise.git.push import Push, pushed
from suitewise.git.repository import Repository

# The local side is given as it was typed, so it may hold spaces.
_LINE = r".+ ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})"
_EXPECTED = "--pre-push reads the lines that git gives a pre-push hook on standard input"


def pushes_on_input(repository: Repository) -> list[Push]:
    """One for each commit that a ref is set to."""
    if sys.stdin is None or sys.stdin.isatty():
        raise SuitewiseError(f"{_EXPECTED}; under lefthook, set `use_stdin: true`")
    pushes: dict[str, Push] = {}
    for number, line in enumerate(sys.stdin.buffer.read().splitlines(), 1):
        if not (fields := re.fullmatch(_LINE, os.fsdecode(line))):
            raise SuitewiseError(f"{_EXPECTED}, and line {number} is not one")
        local, ref, remote = fields.groups()
        if push := pushed(repository, ref, local, remote):
            pushes.setdefault(push.tip, push)
    return list(pushes.values())


def pushes_of_pre_commit(repository: Repository) -> list[Push]:
    """pre-commit tells of one ref, and names no range where the remote has none of its history."""
    variables = os.environ
    local = variables.get("PRE_COMMIT_TO_REF") or variables["PRE_COMMIT_LOCAL_BRANCH"]
    ref = variables.get("PRE_COMMIT_REMOTE_BRANCH") or local
    push = pushed(repository, ref, local, variables.get("PRE_COMMIT_FROM_REF"))
    return [push] if push else []
