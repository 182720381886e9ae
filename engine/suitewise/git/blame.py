"""When lines were written."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from suitewise.errors import SuitewiseError
from suitewise.git.repository import Repository
from suitewise.patterns import pattern

_ENTRY = pattern(rb"^([0-9a-f]{40,64}) \d+ (\d+).*\n(?:.*\n)*?author-time (-?\d+)$", re.M)
# Beyond this many, one range over all of them keeps the command line short.
_MOST_RANGES = 200


def line_dates(repository: Repository, path: str, lines: Iterable[int]) -> dict[int, datetime]:
    """When each line (from 1) of the file on disk last changed other than in its spacing, in UTC.

    A line that is not committed has no entry. In a shallow clone, a line may be older than its
    date says.
    """
    name = repository.relative(path)
    try:
        with open(repository.absolute(name), "rb") as file:
            in_git = _git_lines(file.read())
    except OSError:
        return {}
    wanted = {line: in_git[line - 1] for line in lines if 1 <= line <= len(in_git)}
    if not wanted:
        return {}
    numbers = sorted(set(wanted.values()))
    ranges = [f"-L{number},{number}" for number in numbers]
    if len(ranges) > _MOST_RANGES:
        ranges = [f"-L{numbers[0]},{numbers[-1]}"]
    options = ("--line-porcelain", "-w", "--no-textconv", "--no-ignore-revs-file")
    try:
        output = repository.run("blame", *options, *ranges, "--", name)
    except SuitewiseError:
        return {}  # The file is untracked, or there is no commit yet.
    dates = {
        int(number): datetime.fromtimestamp(int(seconds), UTC)
        for commit, number, seconds in _ENTRY.findall(output)
        if commit.strip(b"0")
    }
    return {line: dates[number] for line, number in wanted.items() if number in dates}


def _git_lines(data: bytes) -> list[int]:
    """Git's number for each of our lines: a lone CR ends a line for us, but not for git."""
    if b"\0" in data:  # In UTF-16, CR and LF are not adjacent bytes.
        data = data.replace(b"\0", b"")
    numbers, number = [], 1
    for line in data.splitlines(keepends=True):
        numbers.append(number)
        number += line.endswith(b"\n")
    return numbers
