"""Adds our command to the text of one of husky's hook scripts."""

import re

_PREAMBLE = r"(?:[ \t]*(?:#.*|\.[ \t].*husky\.sh.*)?\r?\n)*"
_MAY_END_EARLY = r"(?m)^[^#\n]*\b(?:exit|exec)\b"


def with_command(text: str, newline: str, command: str, is_first: bool) -> str:
    """It comes last, after any formatter, unless `is_first` or the script may end before that."""
    is_first = is_first or re.search(_MAY_END_EARLY, text) is not None
    if is_first and (preamble := re.match(_PREAMBLE, text)):
        return f"{preamble[0]}{command}{newline}{text[preamble.end() :]}"
    ends_a_line = not text or text.endswith("\n")
    return f"{text}{'' if ends_a_line else newline}{command}{newline}"
