"""The routes that main code declares, and which of them a test requests."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from suitewise_reports.scan.facts import Signal, Site, SourceFile
from suitewise_reports.scan.reach import Reach

_DECLARED = re.compile(r"""(?s)["'`]([^"'`]*)["'`](.*)""")
_PLACEHOLDER = re.compile(r"[:<{\[*(]")
_REQUESTING = re.compile(
    r"(?i)(get|post|put|patch|delete|goto|visit|fetch|inject|\w*request)(\w*async|for\w+)?"
)


class Route(NamedTuple):
    """`names` are those that its declaration hands the request to."""

    file: SourceFile
    site: Site
    pattern: re.Pattern[str]
    names: frozenset[str]


def declared_routes(file: SourceFile) -> Iterator[Route]:
    """Where a router is mounted is not known, so a route is matched with the end of a path."""
    for site in file.main.at(Signal.ROUTE):
        found = _DECLARED.search(site.detail)
        parts = found[1].strip("/^$").split("/") if found else []
        if found and any(part and not _PLACEHOLDER.search(part) for part in parts):
            path = "/".join("[^/]*" if _PLACEHOLDER.search(p) else re.escape(p) for p in parts)
            names = frozenset(re.findall(r"[A-Za-z_][\w.]*", found[2]))
            yield Route(file, site, re.compile(f"(?m)(?:^|/){path}/?$"), names)


def requested(routes: list[Route], test: Reach) -> list[Route]:
    if not routes or not any(map(_REQUESTING.fullmatch, test.words)):
        return []
    mocked = "\n".join(site.detail for site in test.sites(Signal.MOCK_SERVER))
    strings = {text for unit in test.all_units() for text in unit.strings if "/" in text}
    paths = "\n".join(text.partition("?")[0] for text in strings if text not in mocked)
    return [route for route in routes if route.pattern.search(paths)]
