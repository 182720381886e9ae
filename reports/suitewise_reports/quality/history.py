"""What git knows about the code that a test guards."""

import os
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from suitewise import wordlists
from suitewise.git.log import Commit
from suitewise.git.repository import Repository

CHURN_DAYS = 90
_PROSE = (".md", ".mdx", ".rst", ".txt", ".lock", "-lock.json", "-lock.yaml", ".svg")
# A string in more files than this says little about where the behaviour lives.
_MOST_FILES = 10


class Usage(NamedTuple):
    """The files, as git names them, that hold a string."""

    string: str
    product: list[str]
    tests: list[str]


def churn(history: list[Commit], now: datetime) -> int:
    return sum(commit.time >= (now - timedelta(days=CHURN_DAYS)).timestamp() for commit in history)


def churn_band(count: int) -> str:
    return "high" if count >= 30 else "medium" if count >= 10 else "low"


def usage(repository: Repository, string: str) -> Usage:
    search = repository.start("grep", "--no-color", "-lzIF", "--full-name", "-e", string)
    names = [name for name in (search.answer() or "").split("\0") if name]
    names = [name for name in names if not name.endswith((*_PROSE, ".jsonl"))]
    test_path = rf"(^|/){wordlists.TEST_FOLDERS.regex}[/.]|[._-](test|spec)s?\.|(^|/)test_"
    tests = [name for name in names if re.search(test_path, name)]
    return Usage(string, [name for name in names if not re.search(test_path, name)], tests)


def best_usage(usages: Sequence[Usage], names: Sequence[str]) -> Usage | None:
    """The first string that a few product files hold, within `names` if possible."""

    def rank(found: Usage) -> tuple[bool, bool]:
        is_named = any(os.path.commonpath((f, n)) == n for f in found.product for n in names)
        return not is_named, not 0 < len(found.product) <= _MOST_FILES

    return min(usages, key=rank, default=None)
