"""Keeps passwords and tokens out of everything that is shown."""

from typing import TYPE_CHECKING

from suitewise.source import Source, Span

if TYPE_CHECKING:
    from suitewise.document import Document


def masked(document: "Document") -> Source:
    """The document's source with each secret character a `*`. Lines and columns still agree."""
    source = document.source
    if not document.secrets:
        return source
    parts: list[bytes] = []
    done = 0
    for secret in sorted(document.secrets, key=lambda span: span.start):
        if secret.end <= done:
            continue
        start = max(done, secret.start)
        hidden = source.slice(Span(start, secret.end))
        stars = "".join(char if char in "\r\n" else "*" for char in hidden)
        parts += source.data[done:start], stars.encode()
        done = secret.end
    return Source(b"".join((*parts, source.data[done:])))
