"""Shows what fixes would change, as a unified diff."""

import re
from collections.abc import Iterator

from suitewise.line_diff import LineMatcher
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
    old, new = _lines(before), _lines(after)
    lines = []
    for hunk in LineMatcher(old, new).get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        lines.append(f"@@ -{_extent(first[1], last[2])} +{_extent(first[3], last[4])} @@\n")
        for change, start, end, new_start, new_end in hunk:
            if change == "equal":
                lines += (f" {line}" for line in old[start:end])
            else:
                lines += (f"-{line}" for line in old[start:end])
                lines += (f"+{line}" for line in new[new_start:new_end])
    return lines


def _extent(start: int, end: int) -> str:
    """An empty one is known by the line before it."""
    return str(end) if end - start == 1 else f"{min(start + 1, end)},{end - start}"


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _harmless(text: str) -> str:
    pairs = zip(text, printable_characters(text), strict=True)
    return "".join(char if char in ("\t", _BYTE_ORDER_MARK) else shown for char, shown in pairs)
