"""Quotes a line so that Sokrates' validator finds it there, and so that it holds no secret."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from suitewise.errors import Unreadable
from suitewise.masking import may_hold_a_secret
from suitewise.source import Source
from suitewise_reports.output.plain import well_formed
from suitewise_reports.scan.facts import Site
from suitewise_reports.scan.inventory import Inventory

_SHORTEST, _LONGEST = 3, 160
# A snippet must be part of its line, so a secret cannot be starred: the snippet stops before it.
_FIRST_VALUE = re.compile(r"""["'`=]|(?<!^)#|//|/\*|:\s|\b\d""")
_JSON_KEY = re.compile(r'"[\w:@/.-]{1,40}"(?=\s*:)')


def withheld(text: str) -> str:
    """A title or a reason from the user's code, or nothing if it may hold a secret."""
    holds_value = re.search(r"[=:]|\d|@", text)
    return "" if holds_value and may_hold_a_secret(text) else text


class Citations:
    """`masked` gives a file as the engine would show it, if the engine knows the file."""

    def __init__(self, inventory: Inventory, masked: Callable[[str], Source | None]) -> None:
        self._inventory = inventory
        self._masked = masked
        self._source = cache(self._read)

    def cite(self, site: Site, note: str = "") -> dict[str, Any] | None:
        """None where no snippet would verify, as in a UTF-16 file."""
        source = self._source(site.path)
        if not source or site.line > len(source.line_starts) or well_formed(site.path) != site.path:
            return None
        line = source.line(site.line).strip()[:2000]
        shown = self._masked(site.path)
        is_masked = shown is not None and shown.line(site.line) != source.line(site.line)
        if is_masked or may_hold_a_secret(line):
            key = _JSON_KEY.match(line)
            line = key[0] if key else _FIRST_VALUE.split(line)[0]
        # The validator decodes in its own locale, where only ASCII is sure to survive.
        snippet = max(re.findall(r"[ -~\t]+", line[:_LONGEST]), key=len, default="").strip()
        if len(snippet) < _SHORTEST or not verifies(source.raw, site.line, snippet):
            return None
        item = {"file": site.path, "start_line": site.line, "end_line": site.line}
        return item | {"snippet": snippet} | ({"note": note} if note else {})

    def _read(self, path: str) -> Source | None:
        try:
            return Source(self._inventory.disk.read(self._inventory.absolute(path)))
        except Unreadable:
            return None


def verifies(raw: bytes, line: int, snippet: str) -> bool:
    """With lines split on LF alone, and also as Python's text mode splits them."""
    text = raw.decode(errors="replace")
    wanted = " ".join(snippet.split())
    return all(
        line <= len(lines) and wanted in " ".join(lines[line - 1].split())
        for lines in (text.split("\n"), re.split(r"\r\n?|\n", text))
    )
