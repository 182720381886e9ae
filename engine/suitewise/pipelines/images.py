"""Finds container images in a value or in a command."""

import re
from collections.abc import Iterable, Iterator

from suitewise.pipelines.model import Command, Image

_VARIABLE = rb"\$\{\{[^}\n]{0,200}\}\}|\$\{[^}\n]{0,200}\}|\$\([^)\n]{0,200}\)|<<[^>\n]{0,200}>>"
_PART = rb"(?:" + _VARIABLE + rb"|[\w.$%-])++"
_NAME = rb"(?:" + _PART + rb"(?::\d+)?/)*+" + _PART
_VERSION = rb"(?::(" + _PART + rb"))?(?:@((?:" + _PART + rb"|:)++))?"
_REFERENCE = re.compile(
    rb"(?:[&!]\S*\s+|[\s\"'>|+-]|docker://)*+((" + _NAME + b")" + _VERSION + b")"
)
_PLAYWRIGHT = re.compile(
    rb"((mcr\.microsoft\.com/playwright(?:/\w+)?+)" + _VERSION + rb")(?![\w/$:-])"
)
_RUNNERS = frozenset(("docker", "podman", "nerdctl"))
_USES = frozenset(("run", "create", "pull"))


def image_at(data: bytes, start: int, end: int) -> Image | None:
    """The image that a value names, quoted or not."""
    found = _REFERENCE.match(data, start, end)
    return _image(found) if found else None


def playwright_images(data: bytes, start: int, end: int) -> Iterator[Image]:
    """Elsewhere than under a key of its own, only Playwright's image is known for one."""
    return map(_image, _PLAYWRIGHT.finditer(data, start, end))


def images_in(data: bytes, commands: Iterable[Command]) -> Iterator[Image]:
    for command in commands:
        words = command.words
        if words[0] != "echo" and not _RUNNERS.isdisjoint(words) and not _USES.isdisjoint(words):
            yield from playwright_images(data, command.start, command.end)


def _image(found: re.Match[bytes]) -> Image:
    name, tag, digest = (part.decode() for part in found.groups(b"")[1:])
    return Image(*found.span(1), name, tag, digest)
