"""Keeps a user's text from acting on a terminal or a CI log, and words counts, lists and paths."""

import os
import re
from collections.abc import Iterable

from suitewise.files.paths import relative

_ACTIVE = (
    # Controls, line separators, bidirectional and invisible marks, and undecodable bytes.
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
    # CI runners obey ##[command] anywhere in a line, and ::command at its start.
    r"|(?<=##)\[|(?<=##vso)\[|(?<!\S):(?=:\w)"
)
_SURROGATE = r"[\ud800-\udfff]"
_SHORT_ESCAPES = {"\t": " ", "\n": r"\n", "\r": r"\r", "[": r"\[", ":": r"\:"}


def printable(text: str) -> str:
    """The text on one line, with whatever a terminal or a CI runner would obey spelled out."""
    return text if _is_inert(text) else re.sub(_ACTIVE, _escape, text)


def printable_characters(text: str) -> list[str]:
    """What `printable` shows for each character, for those who must keep track of columns."""
    shown = list(text)
    if not _is_inert(text):
        for found in re.finditer(_ACTIVE, text):
            shown[found.start()] = _escape(found)
    return shown


def display_width(text: str) -> int:
    """The columns that the text takes on a terminal."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(
        2 if east_asian_width(char) in "WF" else 1
        for char in text
        if category(char) not in ("Mn", "Me", "Cf")
    )


def well_formed(text: str) -> str:
    """Spells out the undecodable bytes of a file name, which strict JSON readers refuse."""
    return text if text.isascii() else re.sub(_SURROGATE, _escape, text)


def relative_path(path: str, base_folder: str) -> str:
    """With forward slashes. A path on another drive stays absolute."""
    if path.startswith(base_folder + os.sep):
        path = path[len(base_folder) + 1 :]
    else:
        path = relative(path, base_folder)
    return path.replace(os.sep, "/")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int = 4) -> str:
    names = list(items)
    if len(names) > most + 1:
        names[most:] = [f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _is_inert(text: str) -> bool:
    return text.isprintable() and "##" not in text and "::" not in text


def _escape(found: re.Match[str]) -> str:
    code = ord(found[0])
    if 0xDC80 <= code <= 0xDCFF:
        code -= 0xDC00
    return _SHORT_ESCAPES.get(found[0]) or (f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}")
