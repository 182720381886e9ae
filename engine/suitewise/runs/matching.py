"""Finds the file and the test of this checkout that a report from another machine names."""

import glob
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from urllib.parse import unquote

from suitewise.model.declarations import Declaration
from suitewise.model.tests import Test
from suitewise.model.titles import title_parts
from suitewise.runs.stacks import declared_at
from suitewise.syntax.nodes import Text

_BETWEEN = " \u203a "


def path_parts(path: str) -> list[str]:
    """Of a path or a file URL, from any system."""
    parts: list[str] = []
    for part in (unquote(path) if path.startswith("file:") else path).replace("\\", "/").split("/"):
        if part == "..":
            del parts[-1:]
        elif part not in ("", "."):
            parts.append(part)
    return parts


def shared_end(one: Sequence[str], other: Sequence[str]) -> int:
    """How many parts two paths end with alike."""
    pairs = list(zip(reversed(one), reversed(other), strict=False))
    return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))


def closest(remote: str, paths: Iterable[str], least: int = 1) -> list[str]:
    """The paths that share the longest end with `remote`, which is of at least `least` parts."""
    wanted = path_parts(remote)
    lengths = {path: shared_end(wanted, path_parts(path)) for path in paths}
    most = max([least, *lengths.values()])
    return [path for path, length in lengths.items() if length == most]


def titled_test(tests: Sequence[Test], titles: Sequence[str], line: int) -> Test | None:
    """By its titles, since lines move. The line decides between titles that are computed."""
    full = _BETWEEN.join(filter(None, titles))
    patterns = {test: _pattern(test) for test in tests}
    escaped = glob.escape(full)
    if found := [test for test, each in patterns.items() if each == escaped]:
        return found[0] if len(found) == 1 else declared_at(found, line)
    # A function that declares tests may be called inside any describe.
    found = [
        test
        for test, each in patterns.items()
        if fnmatchcase(full, each) or (_is_in_a_helper(test) and fnmatchcase(full, f"* {each}"))
    ]
    # A title that could be anything would also fit that of a test which has been deleted.
    sure = [test for test in found if not line or _title_pattern(test).strip("* ")]
    return declared_at(found, line) or (sure[0] if len(sure) == 1 else None)


def has_one_title(test: Test) -> bool:
    titles = (each.title_node for each in (*test.describes, test))
    return not _is_in_a_helper(test) and all(each is None or type(each) is Text for each in titles)


def _pattern(test: Test) -> str:
    return _BETWEEN.join(filter(None, map(_title_pattern, (*test.describes, test))))


def _title_pattern(declaration: Declaration) -> str:
    node = declaration.title_node
    return "*".join(map(glob.escape, title_parts(declaration.file, node))) if node else ""


def _is_in_a_helper(test: Test) -> bool:
    function = (*test.describes, test)[0].call.function
    return function is not None and any(each.name for each in function.outward())
