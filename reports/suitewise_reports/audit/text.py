"""The audit and the preflight for a terminal, as blocks to print with empty lines between."""

import textwrap
from collections.abc import Iterator, Sequence

from suitewise_reports.audit import wording
from suitewise_reports.audit.entries import Json
from suitewise_reports.output.ansi import BOLD, CYAN, DIM, RED, painted
from suitewise_reports.output.plain import counted, printable
from suitewise_reports.output.text import section

_WIDTH = 96
_CITED = 3
_DEAD_TESTS = 15
_YELLOW = "33"


def audit_text(document: Json, colour: bool) -> Iterator[str]:
    summary = document["summary"]
    title = f"Audit of {printable(document['suite'])}  {summary['overallScore']:.1f} / 5.0"
    reviewed = (counted(document["tests"], "test"), *wording.files_reviewed(document))
    yield (
        f"{painted(title, BOLD, colour)}  ({wording.basis(summary)})"
        f"{painted('  incomplete', _YELLOW, colour) * bool(document['skipped'])}\n"
        f"{document['runner']}: {', '.join(reviewed)}"
    )
    yield from _categories(document, colour)
    dead = document["deadTests"]
    yield from section(f"Skipped and dead tests ({len(dead):,})", _dead(document), colour)
    steps = (
        f"{rank:>2}. {step['title']} (effort {step['effort']}; {wording.categories_of(step)})"
        for rank, step in enumerate(document["actionPlan"], 1)
    )
    yield from section("Action plan, with the categories that each fix bears on", steps, colour)
    yield from section("Path to world-class", _wrapped(document["closing"]), colour)
    yield from _caveats(document, colour)


def preflight_text(document: Json, colour: bool) -> Iterator[str]:
    files = printable(", ".join(document["files"]))
    yield painted(f"Preflight of {counted(document['tests'], 'test')} in {files}", BOLD, colour)
    lines = []
    for point in document["checklist"]:
        found = point["findings"]
        count = painted(counted(len(found), "finding"), RED, colour) if found else "nothing found"
        lines.append(f"{point['number']}. {point['title']}: {count}")
        lines += (f"     {_cited(each)}" for each in found)
        lines.append(painted(f"     ? {point['question']}", DIM, colour))
    yield from section("Checklist", lines, colour)
    yield from _categories(document, colour)
    yield from _caveats(document, colour)


def _categories(document: Json, colour: bool) -> Iterator[str]:
    categories: Sequence[Json] = document["categories"]
    width = max(len(each["name"]) for each in categories)
    yield from section("Scorecard", (_row(each, width, colour) for each in categories), colour)
    for category in filter(wording.is_low, categories):
        title = f"{category['number']}. {category['name']}  {wording.score_of(category)}"
        yield from section(title, _finding(category, colour), colour)


def _row(category: Json, width: int, colour: bool) -> str:
    score = category["score"] or 0
    # No green: a high score is not an approval.
    tint = CYAN if score > 3 else _YELLOW if score == 3 else RED
    bar = painted("#" * score, tint, colour) + painted("." * (5 - score), DIM, colour)
    remark = painted(printable(wording.remark(category)), DIM, colour)
    name = f"{category['number']:>2}  {category['name']:<{width}}"
    return f"{name}  {bar}  {wording.score_of(category)}  {remark}".rstrip()


def _finding(category: Json, colour: bool) -> Iterator[str]:
    for signal in wording.gaps(category):
        yield signal["statement"]
        cited = [_cited(each) for each in signal["evidence"][:_CITED]]
        more = signal["places"] - len(cited)
        for line in (*cited, *[f"and {more:,} more"] * (more > 0)):
            yield painted(f"    {line}", DIM, colour)
    yield from _wrapped(f"Impact: {category['impact']}", "    ")
    for advice in category["recommendations"]:
        yield from _wrapped(f"Fix: {advice}", "    ")


def _dead(document: Json) -> Iterator[str]:
    dead = document["deadTests"]
    for test in dead[:_DEAD_TESTS]:
        yield printable(f"{wording.place(test)}  {test['title']}")
        yield printable(
            f"    reason: {wording.why_dead(test)}; ticket: {test['ticket'] or 'none'};"
            f" days: {wording.days(test, document['history'])}"
        )
    if dead[_DEAD_TESTS:]:
        yield f"and {len(dead) - _DEAD_TESTS:,} more, which --format markdown lists"
    if dead:
        yield wording.about_days(document)


def _caveats(document: Json, colour: bool) -> Iterator[str]:
    suppressed = (
        printable(f"{wording.place(each)}  {each['ruleId']}  {each['reason']}")
        for each in document["suppressed"]
    )
    notes = (*wording.counting_notes(document), *suppressed)
    yield from section("Suppressions and the config", notes, colour)
    skipped = (printable(f"{each['path']}  {each['reason']}") for each in document["skipped"])
    yield from section("Not read in full", skipped, colour)
    gaps = [f"- {printable(gap)}" for gap in document["notMeasured"]]
    disclaimer = (painted(line, DIM, colour) for line in _wrapped(document["disclaimer"]))
    yield from section("Not measured", (*gaps, *disclaimer), colour)
    yield from section("Open questions", (f"? {q}" for q in document["openQuestions"]), colour)


def _cited(entry: Json) -> str:
    return printable(f"{wording.place(entry)}  {entry['note'] or entry['code'][:_WIDTH]}".rstrip())


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)
