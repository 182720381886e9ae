"""Enough of the shell's grammar to tell which commands run, and whose failure is thrown away.

It is not tree-sitter-bash, which on 760 real pipeline and package scripts found no further test
run, had syntax errors in 8 even with `${{ }}` masked, cut a word short in 2, and took 1.3 s to our
0.02 s for a 20 KB chain of pipes.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from suitewise.errors import Unreadable
from suitewise.pipelines.model import Command, Tolerance

_TOKEN = re.compile(
    rb"""(?P<comment>\#[^\n]*)
    | <<-?[ \t]*+["']?(?P<heredoc>\w+)(?=["'\s]|\Z)["']?(?![ \t]*>>)
    | (?P<word>(?: \$\{\{[^\n]{0,300}?\}\} | \$\([^()\n]*+\) | '[^']*+'? | "(?:[^"\\]++|\\.)*+"?
                 | <<< | [<>]& | &> | \\[^\r\n] | [^\s;&|()'"\\] )++)
    | (?P<operator>&&|\|\||\|&?|[;&()\n])
    | \\\r?\n""",
    re.VERBOSE | re.DOTALL,
)
_UNQUOTE = str.maketrans("", "", "'\"")
_KEYWORDS = frozenset(("then", "else", "do", "time"))
_MOST_COMMANDS = 20_000
_CONTINUING = ("&&", "||", "|")
_CANNOT_FAIL = frozenset(("true", ":", "/bin/true", "echo", "printf"))


class _Piece(NamedTuple):
    """A command or, with no words, the end of the group that began at piece `group`."""

    start: int
    end: int
    words: tuple[str, ...]
    group: int | None = None
    operator: str = ""
    operator_start: int = 0


def read_commands(script: bytes, base: int = 0, hides_pipes: bool = False) -> list[Command]:
    """`script` stands at offset `base`. With `hides_pipes`, it runs without `pipefail`."""
    pieces = _pieces(script)
    looks_at_status = any(word in script for word in (b"$?", b"PIPESTATUS", b"pipefail"))
    fallbacks = _fallbacks(pieces)
    commands: list[Command] = []
    relaxed: Tolerance | None = None
    for index, piece in enumerate(pieces):
        if not piece.words:
            continue
        tolerance = fallbacks.get(index)
        if piece.words[0] == "set" and len(piece.words) > 1 and "e" in piece.words[1]:
            relaxed = Tolerance(*piece[:2], "set +e") if piece.words[1][0] == "+" else None
        if not tolerance and not looks_at_status and index + 1 < len(pieces):
            following = pieces[index + 1]
            if hides_pipes and piece.operator == "|" and following.words[:1] == ("tee",):
                tolerance = Tolerance(piece.operator_start, following.end, "| tee")
            elif piece.operator in (";", "\n") and _cannot_fail(pieces[-1]):
                tolerance = relaxed if piece.words[0] not in ("if", "until", "while") else None
        if tolerance:
            tolerance = Tolerance(base + tolerance.start, base + tolerance.end, tolerance.words)
        commands.append(
            Command(base + piece.start, base + piece.end, piece.words, False, tolerance)
        )
    return commands


def _fallbacks(pieces: list[_Piece]) -> dict[int, Tolerance]:
    """For each piece, the `|| true` that its failure ends up in. Worked out from the last one."""
    found: dict[int, Tolerance] = {}
    groups: list[tuple[int, Tolerance | None]] = []
    for index in reversed(range(len(pieces))):
        piece = pieces[index]
        following = pieces[index + 1] if index + 1 < len(pieces) else None
        while groups and index < groups[-1][0]:
            groups.pop()
        tolerance = None
        if following and piece.operator == "||" and _ends_well(pieces, index + 1):
            name = "exit 0" if following.words[0] == "exit" else following.words[0]
            tolerance = Tolerance(piece.operator_start, following.end, f"|| {name}")
        elif piece.operator in _CONTINUING:
            # After `a || b` the failure is b's to handle, and b is most often a second attempt.
            tolerance = found.get(index + 1) if piece.operator != "||" else None
        elif groups:
            tolerance = groups[-1][1]
        if tolerance:
            found[index] = tolerance
        if piece.group is not None:
            groups.append((piece.group, tolerance))
    return found


def _ends_well(pieces: list[_Piece], index: int) -> bool:
    """Not so for `|| echo failed && exit 1`, nor for `|| echo failed; exit 1`."""
    following = pieces[index + 1].words if index + 1 < len(pieces) else ()
    then_fails = following[:1] in (("exit",), ("false",)) and following != ("exit", "0")
    return _cannot_fail(pieces[index]) and pieces[index].operator != "|" and not then_fails


def _cannot_fail(piece: _Piece) -> bool:
    """Output that is redirected is a record of the failure, which something may read later."""
    if any(">" in word and ">&" not in word and " " not in word for word in piece.words):
        return False
    return piece.words == ("exit", "0") or not _CANNOT_FAIL.isdisjoint(piece.words[:1])


def _pieces(script: bytes) -> list[_Piece]:
    pieces: list[_Piece] = []
    opened: list[int] = []
    words: list[str] = []
    start = end = 0
    for kind, text, token_start, token_end in _tokens(script):
        if len(pieces) > _MOST_COMMANDS:
            raise Unreadable(f"it has a script of more than {_MOST_COMMANDS:,} commands")
        if kind == "word" and (words or text not in ("{", "}")):
            if words or text not in _KEYWORDS:
                start, end = start if words else token_start, token_end
                words.append(text.translate(_UNQUOTE))
            continue
        if words:
            pieces.append(_Piece(start, end, tuple(words)))
            words = []
        if text in ("(", "{"):
            opened.append(len(pieces))
        elif text in (")", "}"):
            pieces.append(_Piece(token_start, token_end, (), opened.pop() if opened else None))
        elif pieces and not pieces[-1].operator:
            operator = "|" if text == "|&" else text
            pieces[-1] = pieces[-1]._replace(operator=operator, operator_start=token_start)
    return pieces


def _tokens(script: bytes) -> Iterator[tuple[str, str, int, int]]:
    """Words and operators, without comments and the bodies of here-documents."""
    position, heredoc = 0, b""
    while token := _TOKEN.search(script, position):
        position = token.end()
        if token.lastgroup == "heredoc":
            heredoc = token["heredoc"]
        elif token.lastgroup in ("word", "operator"):
            yield token.lastgroup, token[0].decode(errors="replace"), token.start(), position
            if heredoc and token[0] == b"\n":
                position, heredoc = heredoc_end(script, heredoc, position), b""
    yield "operator", "\n", len(script), len(script)


def heredoc_end(data: bytes, delimiter: bytes, start: int) -> int:
    closing = re.compile(rb"^[ \t]*+" + delimiter + rb"\r?$", re.MULTILINE).search(data, start)
    return closing.end() if closing else len(data)
