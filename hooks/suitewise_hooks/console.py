"""Shows reports, and rich's tables and Markdown, under the colour rules of all other output."""

import shutil
import sys
from typing import TYPE_CHECKING

from suitewise.files.atomic import replace_file
from suitewise.findings import Severity
from suitewise_hooks.output import print_blocks
from suitewise_hooks.streams import is_terminal, wants_colour
from suitewise_reports.output.blocks import Page
from suitewise_reports.output.plain import printable
from suitewise_reports.output.terminal import Terminal

if TYPE_CHECKING:
    from rich.console import RenderableType

SEVERITY_STYLES = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "cyan"}
_WIDEST = 120


def terminal() -> Terminal:
    """What standard output can show."""
    columns = shutil.get_terminal_size().columns if is_terminal(sys.stdout) else _WIDEST
    # A pipe gets UTF-8, but its reader may expect the system's encoding: spare it our bars.
    encoding = (sys.__stdout__ or sys.stdout).encoding or "utf-8"
    is_ascii_only = not encoding.lower().startswith("utf")
    return Terminal(min(columns, _WIDEST), wants_colour(sys.stdout), is_ascii_only)


def print_page(page: Page) -> None:
    print_blocks(terminal().render(page))


def write_html(path: str, page: Page) -> None:
    from suitewise_reports.output.html.render import render_html

    replace_file(path, render_html(page).encode(errors="backslashreplace"))


def tell(line: str) -> None:
    """Writes a remark to standard error, after all that was printed."""
    sys.stdout.flush()
    print(printable(line), file=sys.stderr)


def rendered(block: "RenderableType") -> str:
    """One of rich's blocks, with no padding at the ends of its lines and no final newline."""
    from rich.console import Console

    width, colour, _ = terminal()
    console = Console(
        width=width,
        force_terminal=colour,
        color_system="standard" if colour else None,
        markup=False,
        highlight=False,
        emoji=False,
    )
    with console.capture() as capture:
        console.print(block)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())
