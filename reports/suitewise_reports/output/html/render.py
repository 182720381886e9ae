"""Renders a `Page` as one HTML file that may run its own script and nothing else."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from suitewise import __version__
from suitewise_reports.output.blocks import Entry, Page, Prose, number_text
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.html.markup import code_lines, markup
from suitewise_reports.output.html.treemap import HEIGHT, WIDTH, labelled_tiles

_TONES_WORST_FIRST = ("bad", "warn", "fair", "plain", "good")


def render_html(page: Page) -> str:
    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: markup(value) if type(value) in (str, Prose) else value,
    )
    environment.filters.update(
        number=number_text,
        worst_first=_worst_first,
        counts=lambda values: list(Counter(values).items()),
        code_lines=code_lines,
        labelled_tiles=labelled_tiles,
        shape=lambda value: type(value).__name__,
    )
    style, script = _asset("page.css"), _asset("page.js")
    return environment.get_template("page.html").render(
        page=page,
        version=__version__,
        style=Markup(style),
        script=Markup(script),
        policy=(
            f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)};"
            " img-src data:; base-uri 'none'; form-action 'none'"
        ),
        disclaimer=DISCLAIMER,
        map_width=WIDTH,
        map_height=HEIGHT,
    )


def _worst_first(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: _TONES_WORST_FIRST.index(entry.severity.tone))


def _asset(name: str) -> str:
    return files("suitewise_reports.output.html").joinpath("templates", name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
