"""Builds a hover as Markdown or, for a client without it, as plain text."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple
from urllib.parse import quote

from lsprotocol import types

# With `:`, `@` and the dot of `www.` escaped, no link is made of a bare address either.
_MARKDOWN = re.compile(
    r"[\\`*_\[\]<>&#|~$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?=\s)", re.IGNORECASE
)
_INVISIBLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_FORMATTING = re.compile(rf"{_CODE_SPAN.pattern}|\\([!-/:-@\[-`{{-~])|\*\*|^#+ |^```.*\n?", re.M)
_LONGEST_TEXT = 1000


def one_line(text: str) -> str:
    """Also cut short: a message can quote a whole minified line."""
    text = _INVISIBLE.sub(" ", text).strip()
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


class Piece(NamedTuple):
    """A part of a line, whose text may be a user's. `link` is a URI."""

    text: str
    style: Literal["plain", "bold", "code"] = "plain"
    link: str | None = None


def joined(entries: Iterable[Iterable[Piece]]) -> list[Piece]:
    return [piece for entry in entries for piece in (Piece(", "), *entry)][1:]


class Markup:
    """The text of one hover. Each method adds a block."""

    def __init__(self, markdown: bool) -> None:
        self._markdown = markdown
        self._blocks: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def section(self) -> None:
        if self._blocks:
            self._blocks.append("---")

    def title(self, text: str) -> None:
        self.section()
        self._blocks.append(f"**{_escaped(text)}**" if self._markdown else one_line(text))

    def text(self, text: str) -> None:
        """Words that may come from a user's file. Only their code spans are rendered."""
        self._blocks.append(_escaped(text) if self._markdown else one_line(text))

    def prose(self, markdown: str) -> None:
        """Markdown of our own."""
        if not self._markdown:
            markdown = _FORMATTING.sub(lambda found: found[2] or found[3] or "", markdown)
        self._blocks.append(markdown.strip())

    def lines(self, lines: Iterable[Iterable[Piece]]) -> None:
        """One block, with no space between its lines."""
        shown = _piece if self._markdown else lambda piece: _INVISIBLE.sub(" ", piece.text)
        ending = "  \n" if self._markdown else "\n"
        self._blocks.append(ending.join("".join(map(shown, line)) for line in lines))

    def code(self, code: str, language: str) -> None:
        if self._markdown:
            self._blocks.append(f"```{language}\n{code}\n```")
        else:
            self._blocks.append("\n".join(f"    {line}".rstrip() for line in code.split("\n")))

    def content(self) -> types.MarkupContent:
        kind = types.MarkupKind.Markdown if self._markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind=kind, value="\n\n".join(self._blocks))


def _piece(piece: Piece) -> str:
    text = _INVISIBLE.sub(" ", piece.text)
    if piece.style == "code":
        fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
        text = f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
    else:
        text = _MARKDOWN.sub(r"\\\g<0>", text)
    if piece.style == "bold":
        text = f"**{text}**"
    return f"[{text}]({quote(piece.link, safe='%/:#,')})" if piece.link else text


def _escaped(text: str) -> str:
    text = one_line(text)
    parts: list[str] = []
    done = 0
    for span in _CODE_SPAN.finditer(text):
        parts += _MARKDOWN.sub(r"\\\g<0>", text[done : span.start()]), span[0]
        done = span.end()
    return "".join((*parts, _MARKDOWN.sub(r"\\\g<0>", text[done:])))
