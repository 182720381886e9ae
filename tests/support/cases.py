"""Acceptance cases: several files in one text, with each expected finding marked on its line.

A case has a header (`about:`, `rules:`) and files, each below a `-- path --` line. A line that ends
in `// want ID` gets that finding, and no other line gets one from the rules listed. The cases are
model-written and model-labelled.
"""

import re
from typing import NamedTuple

from tests.support.project import REPOSITORY

_FILE_HEADER = re.compile(r"^-- (.+) --\n", re.MULTILINE)
_WANT = re.compile(r" (?://|#) want ((?:[A-Z]+-\d+ ?)+)$")


class Case(NamedTuple):
    name: str
    rules: list[str]
    files: dict[str, str]
    wanted: set[tuple[str, int, str]]


def parse_case(name, text):
    header, *parts = _FILE_HEADER.split(text)
    files, wanted = {}, set()
    for path, content in zip(parts[::2], parts[1::2], strict=True):
        lines = content.split("\n")
        for index, line in enumerate(lines):
            if marker := _WANT.search(line):
                wanted.update((path, index + 1, rule) for rule in marker[1].split())
                lines[index] = line[: marker.start()]
        files[path] = "\n".join(lines)
    return Case(name, header.split("rules:")[-1].split(), files, wanted)


def places(findings, root):
    prefix = len(str(root)) + 1
    return {(found.path[prefix:], found.range.line, found.rule_id) for found in findings}


CASES = [
    parse_case(path.stem, path.read_text(encoding="utf-8"))
    for path in sorted((REPOSITORY / "tests/cases").glob("*.txt"))
]
