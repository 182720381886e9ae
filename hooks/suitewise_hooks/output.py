"""Writes a command's result to standard output."""

import sys
from collections.abc import Iterable
from typing import TextIO


def print_blocks(blocks: Iterable[str], stream: TextIO | None = None) -> None:
    """With an empty line between them."""
    write = (stream or sys.stdout).write
    for index, block in enumerate(blocks):
        write(f"\n{block}\n" if index else f"{block}\n")


def print_json(document: object) -> None:
    """Indented only for a terminal, since indenting turns off Python's fast encoder."""
    import json

    text = json.dumps(document, indent=2 if sys.stdout.isatty() else None)
    # The same JSON, but a CI runner finds no ##[command] in it.
    print(text.replace("##[", r"##\u005b").replace("##vso[", r"##vso\u005b"))
