"""Shows what fixes would change, as a unified diff."""

import re
from collections.abc import Iterator
from difflib import unified_diff

from suitewise_reports.output.ansi import BOLD, CYAN, GREEN, RED, painted
from suitewise_reports.output.plain import printable, printable_characters

_STYLES = {"+": GREEN, "-": RED, "@": CYAN}
_BYTE_ORDER_MARK = "\ufeff"


def diff_lines(name: str, before: str, after: str, colour: bool) -> Iterator[str]:
    """Tabs, CRLF and a byte order mark are kept, so that `git apply` takes the result."""
    for side in ("--- a", "+++ b"):
        yield painted(f"{side}/{printable(name)}", BOLD, colour)
    for line in _hunks(before, after):
        text = line.removesuffix("\n")
        ending = "\r" * text.endswith("\r")
        yield painted(_harmless(text.removesuffix("\r")), _STYLES.get(line[0], ""), colour) + ending
        if text == line:
            yield r"\ No newline at end of file"


def is_exact(shown: tuple[str, str], saved: tuple[bytes, bytes]) -> bool:
    """Whether the diff of the texts that are shown is also that of the bytes that are saved."""
    lines = _hunks(*shown)
    texts = (line.removesuffix("\n").removesuffix("\r") for line in lines)
    before, after = (data.decode(errors="surrogateescape") for data in saved)
    return all(_harmless(text) == text for text in texts) and (
        shown == (before, after) or lines == _hunks(before, after)
    )


def _hunks(before: str, after: str) -> list[str]:
    return list(unified_diff(_lines(before), _lines(after)))[2:]


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _harmless(text: str) -> str:
    pairs = zip(text, printable_characters(text), strict=True)
    return "".join(char if char in ("\t", _BYTE_ORDER_MARK) else shown for char, shown in pairs)
