"""Parses JSON with comments and trailing commas, as in tsconfig.json."""

import json
from collections.abc import Iterator
from typing import Any

from suitewise.patterns import pattern

MAX_DEPTH = 100

# An unclosed string or comment runs to its limit and is never scanned again.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_TOKEN = pattern(rf'{_STRING}|//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)|[\[\]{{}},:]|[^\s\[\]{{}},:"/]+')
_NOT_LINE_END = pattern(r"[^\r\n]")

Location = tuple[str | int, ...]


def parse_jsonc(text: str) -> Any:
    """Raises `json.JSONDecodeError`. Of a repeated key the last one counts."""
    plain = plain_json(text)
    try:
        return json.loads(plain)
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise json.JSONDecodeError("A number is too long", plain, 0) from None


def locations(text: str) -> Iterator[tuple[Location, int]]:
    """Each key and array item of a text that parses, with its offset."""
    path: list[str | int] = []
    previous = ""
    for token in _TOKEN.finditer(plain_json(text)):
        word = token[0]
        if word in ("]", "}"):
            path.pop()
        elif previous in ("{", "[", ","):
            step = path[-1]
            path[-1] = step + 1 if isinstance(step, int) else json.loads(word)
            yield tuple(path), token.start()
        if word in ("[", "{"):
            path.append(-1 if word == "[" else "")
        previous = word


def plain_json(text: str) -> str:
    """What JSON lacks becomes spaces, so that positions stay as they are."""
    if text.startswith("\ufeff"):
        text = " " + text[1:]
    blanked: list[tuple[int, int]] = []
    depth, previous, comma = 0, "", None
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word[0] == "/":
            if word[1] == "*" and not word.endswith("*/", 2):
                raise json.JSONDecodeError("Unclosed comment", text, token.start())
            blanked.append(token.span())
            continue
        if word in ("[", "{"):
            depth += 1
            if depth > MAX_DEPTH:
                raise json.JSONDecodeError("Nested too deeply", text, token.start())
        elif word in ("]", "}"):
            depth -= 1
            if comma:
                blanked.append(comma)
        comma = token.span() if word == "," and previous not in ("[", "{", ",") else None
        previous = word
    parts: list[str] = []
    done = 0
    for start, end in sorted(blanked):
        parts += text[done:start], _NOT_LINE_END.sub(" ", text[start:end])
        done = end
    return "".join((*parts, text[done:]))
