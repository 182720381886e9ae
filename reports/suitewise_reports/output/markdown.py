"""Renders a `Page` as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from suitewise_reports.output import blocks
from suitewise_reports.output.blocks import Badge, Bars, Block, Cell, Findings, Page, Steps, Table
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.plain import printable

_LIGHTS = {"good": "🟢", "fair": "🔵", "warn": "🟡", "bad": "🔴", "plain": ""}
_QUOTES = 5
_MARKUP = re.compile(
    r"[\\`*_<>|~$]|&(?=#?\w+;)|(?<!\w)@(?=\w)|:(?=//)|(?<=www)\."
    # Brackets, but for those around a list of numbers, which make no link.
    r"|\[(?![\d, ]+\] )|(?<!\d)\]"
)


def render_markdown(page: Page) -> str:
    facts = (f"**{label}:** {_text(value)}" for label, value in page.facts.items())
    parts = [[f"# {_text(page.title)}", "  \n".join(facts)], ["## Summary", *_summary(page)]]
    parts += (
        [f"## {_text(section.title)}", *(text for each in section.blocks for text in _block(each))]
        for section in page.sections
        if not section.html_only
    )
    parts.append(["## Not Measured", _bullets(map(_text, page.not_measured)), DISCLAIMER])
    parts.append(["## Open Questions", _bullets(map(_text, page.questions))])
    return "\n\n---\n\n".join("\n\n".join(filter(None, part)) for part in parts)


def _summary(page: Page) -> Iterator[str]:
    if rows := [
        (
            each.label,
            f"{each.value} ({each.note})" if each.note and each.value else each.value or each.note,
        )
        for each in filter(None, (page.score, *page.figures))
    ]:
        yield _table(rows[0], rows[1:])
    if page.incomplete:
        yield f"**Incomplete:** {_text(page.incomplete)}; see the end."
    yield _text(page.summary)


def _block(block: Block) -> Iterator[str]:
    match block:
        case str():
            yield _text(block)
        case Table():
            yield _table(block.columns or [""] * len(block.rows[0]), block.rows)
        case Steps():
            yield "\n".join(f"{n}. {_text(item)}" for n, item in enumerate(block.items, 1))
        case Bars():
            rows = [(b.number or "", b.label, b.value, Badge(b.note, b.tone)) for b in block.bars]
            yield _table(("#", block.subject, "Score", "Status"), rows)
            yield " · ".join(map(_cell, block.legend))
        case Findings():
            for heading, entries, advice in block.by_heading():
                yield f"### {_text(heading.text)} {_LIGHTS[heading.tone]}".rstrip()
                yield f"**Finding:** {_finding(entries[0])}"
                yield _bullets(map(_finding, entries[1:]))
                yield from (f"**{label}:** {_text(text)}" for label, text in advice.items())


def _finding(entry: blocks.Entry) -> str:
    cited = ", ".join(
        _code(quote.place) + (f" ({_text(quote.title)})" if quote.title else "")
        for quote in entry.quotes[:_QUOTES]
    )
    more = len(entry.quotes[_QUOTES:]) + entry.unquoted
    see = f" See {cited}{f' and {more:,} more' * (more > 0)}." if cited else ""
    return f"{_text(entry.message or entry.title).removesuffix('.')}.{see}"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _table(columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    head, *body = (f"| {' | '.join(map(_cell, row))} |" for row in (columns, *rows))
    return "\n".join((head, "|---" * len(columns) + "|", *body))


def _cell(cell: Cell) -> str:
    if isinstance(cell, Badge):
        return f"{_LIGHTS[cell.tone]} {_text(cell.text)}".strip()
    if isinstance(cell, list):
        return "<br>".join(map(_cell, cell))
    return _text(cell) if isinstance(cell, str) else blocks.number_text(cell)


def _text(text: str) -> str:
    return blocks.styled(text, _escaped, _code, "**{}**".format)


def _escaped(text: str) -> str:
    """With no markup, link or cell border."""
    return _MARKUP.sub(lambda found: f"\\{found[0]}", printable(text))


def _code(text: str) -> str:
    return _escaped(text) if "`" in text or "|" in text else f"`{printable(text)}`"
