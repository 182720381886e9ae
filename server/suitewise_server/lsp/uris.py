"""File URIs as paths, and back."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from suitewise.files.paths import absolute

# Not `urlparse`: some clients leave `#`, `?` and `;` in a path unescaped.
_URI = re.compile(r"(?:file://([^/]*)|file:|untitled:)(/.*)", re.IGNORECASE | re.DOTALL)


def path_of(uri: str) -> str | None:
    """None for a buffer with no place on disk. An `untitled:` one may have been given a place."""
    found = _URI.fullmatch(uri)
    if not found or uri.lower() == "file://" or "%00" in uri or "\0" in uri:
        return None
    host, path = found[1], unquote(found[2], errors="surrogateescape")
    if os.name == "nt":
        path = f"//{host}{path}" if host and host != "localhost" else path.lstrip("/")
    return absolute(path)


def uri_of(path: str) -> str:
    return Path(path).as_uri()
