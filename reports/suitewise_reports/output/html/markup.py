"""A user's text on a page: escaped, and with nothing in it that hides or reorders the rest."""

import re
from collections.abc import Iterator

from markupsafe import Markup, escape

from suitewise_reports.output.blocks import Quote, styled
from suitewise_reports.output.plain import printable

_HIDDEN = re.compile(r"[^\t\n -~]+")
_WIDEST_LINE = 240
_LEAD_IN = 60


def visible(text: str) -> str:
    return _HIDDEN.sub(lambda found: printable(found[0]), text)


def markup(text: str) -> Markup:
    plain, code = Markup("{}").format, Markup("<code>{}</code>").format
    return Markup(styled(type(text)(visible(text)), plain, code, "<strong>{}</strong>".format))


def code_lines(quote: Quote) -> Iterator[tuple[int, Markup]]:
    """Each line with its number. A long line is cut down to the part that is marked."""
    first, column, last, end_column = quote.marked or (0, 0, 0, 0)
    for number, line in enumerate(quote.lines, quote.line):
        start = end = 0
        if first <= number <= last:
            start = column - 1 if number == first else len(line) - len(line.lstrip())
            end = max(start, end_column - 1 if number == last else len(line))
        left = max(0, start - _LEAD_IN) if len(line) > _WIDEST_LINE else 0
        right = left + _WIDEST_LINE
        end = min(end, right)
        before = escape("…" * (left > 0) + visible(line[left:start]))
        marked = Markup("<mark>{}</mark>").format(visible(line[start:end])) if end > start else ""
        yield number, before + marked + visible(line[end:right]) + "…" * (len(line) > right)
