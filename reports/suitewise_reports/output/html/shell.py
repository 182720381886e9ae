"""Turns a `Page` into one HTML file that may run its own script and nothing else."""

import base64
import hashlib
from collections import Counter
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from suitewise import __version__
from suitewise_reports.output.html.markup import code_lines, prose, visible
from suitewise_reports.output.html.page import Page
from suitewise_reports.output.html.treemap import HEIGHT, WIDTH, placed_tiles

_TONES_WORST_FIRST = ("bad", "warn", "fair", "plain", "good")


def render(page: Page) -> str:
    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    environment.filters.update(
        prose=prose,
        code_lines=code_lines,
        placed_tiles=placed_tiles,
        shape=lambda value: type(value).__name__,
    )
    style, script = _asset("page.css"), _asset("page.js")
    severities = Counter(entry.severity for entry in page.entries)
    return environment.get_template("page.html").render(
        page=page,
        version=__version__,
        style=Markup(style),
        script=Markup(script),
        policy=(
            f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)};"
            " img-src data:; base-uri 'none'; form-action 'none'"
        ),
        severities=sorted(severities.items(), key=lambda s: _TONES_WORST_FIRST.index(s[0].tone)),
        kinds=sorted(Counter(entry.kind for entry in page.entries).items()),
        map_width=WIDTH,
        map_height=HEIGHT,
    )


def _asset(name: str) -> str:
    return files("suitewise_reports.output.html").joinpath("templates", name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
