"""Prints rich's tables and Markdown under the same colour rules as all other output."""

import sys

from rich.console import Console, RenderableType

from suitewise_hooks.streams import is_terminal, wants_colour

_WIDEST = 120


def rendered(block: RenderableType) -> str:
    """With no padding at the ends of its lines, and no newline after the last."""
    colour = wants_colour(sys.stdout)
    console = Console(
        force_terminal=colour,
        color_system="standard" if colour else None,
        markup=False,
        highlight=False,
        emoji=False,
    )
    console.width = min(console.width, _WIDEST) if is_terminal(sys.stdout) else _WIDEST
    with console.capture() as capture:
        console.print(block)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def is_ascii_only() -> bool:
    return not sys.stdout.encoding.lower().startswith("utf")
