"""The audit as Markdown, under the rubric's headings."""

import re
from collections.abc import Iterable, Iterator, Sequence

from suitewise_reports.audit import wording
from suitewise_reports.audit.entries import Json
from suitewise_reports.output.plain import printable

_CITED = 5
_LEGEND = "🔴 ≤ 2 · 🟡 = 3 · 🟢 ≥ 4"
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$]|(?<!\w)@(?=\w)|:(?=//)|(?<=www)\.")


def audit_markdown(document: Json) -> str:
    sections = (_head, _summary, _scorecard, _findings, _dead_tests, _plan, _closing, _caveats)
    return "\n\n---\n\n".join("\n\n".join(section(document)) for section in sections)


def _head(document: Json) -> Iterator[str]:
    yield "# Automation Rubric Report"
    fields = {
        "Suite": f"{_text(document['suite'])} ({document['runner']})",
        "Date": document["date"],
        "Auditor": document["auditor"],
        "Files Reviewed": " · ".join(wording.files_reviewed(document)),
    }
    yield "  \n".join(f"**{label}:** {value}" for label, value in fields.items())


def _summary(document: Json) -> Iterator[str]:
    summary = document["summary"]
    yield "## Summary"
    yield _table(
        ("Overall Score", f"{summary['overallScore']:.1f} / 5.0 ({wording.basis(summary)})"),
        [
            ("Categories ≥ 4 (Strong)", summary["strong"]),
            ("Categories = 3 (Adequate)", summary["adequate"]),
            ("Categories ≤ 2 (Critical Gap)", summary["criticalGaps"]),
            ("Permanently Skipped Tests", summary["skippedTests"]),
            ("Top Priority", f"{summary['topPriority'] or 'None from the measured signals'}."),
        ],
    )
    if document["skipped"]:
        yield "**Incomplete:** some files could not be read in full. They are listed at the end."
    yield from wording.counting_notes(document)


def _scorecard(document: Json) -> Iterator[str]:
    yield "## Scorecard"
    rows = (
        (each["number"], each["name"], wording.score_of(each), _status(each))
        for each in document["categories"]
    )
    yield _table(("#", "Category", "Score", "Status"), rows)
    yield _LEGEND
    if document["summary"]["provisional"]:
        yield "A provisional score rests on judgement: answer its question under Open Questions."


def _status(category: Json) -> str:
    return f"{_light(category['score'])} {_text(wording.remark(category))}".strip()


def _light(score: int | None) -> str:
    return "" if score is None else "🟢" if score > 3 else "🟡" if score == 3 else "🔴"


def _findings(document: Json) -> Iterator[str]:
    yield "## Findings"
    low = list(filter(wording.is_low, document["categories"]))
    if not low:
        yield "No category scores under 4."
    for category in low:
        yield f"### {category['name']} — {category['score']}/5 {_light(category['score'])}"
        found = [_finding(signal) for signal in wording.gaps(category)]
        if category["override"]:
            found.insert(0, f"The score is {_text(wording.remark(category))}")
        yield f"**Finding:** {found[0]}"
        if found[1:]:
            yield "\n".join(f"- {each}" for each in found[1:])
        yield f"**Impact:** {category['impact']}"
        advice = category["recommendations"] or ["Act on the reason that the config gives."]
        yield f"**Recommendation:** {' '.join(advice)}"


def _finding(signal: Json) -> str:
    cited = [
        _code(wording.place(each)) + (f" ({_text(each['note'])})" if each["note"] else "")
        for each in signal["evidence"][:_CITED]
    ]
    more = signal["places"] - len(cited)
    return f"{signal['statement']}. See {', '.join(cited)}{f' and {more:,} more' * (more > 0)}."


def _dead_tests(document: Json) -> Iterator[str]:
    yield "## Skipped / Dead Tests"
    rows = [
        (
            _text(test["title"]),
            _text(wording.place(test)),
            _text(wording.why_dead(test)),
            _text(test["ticket"] or "none"),
            wording.days(test, document["history"]),
        )
        for test in document["deadTests"]
    ]
    yield _table(("Test", "File", "Reason", "Ticket", "Days Skipped"), rows)
    yield wording.about_days(document) if rows else "None were found."


def _plan(document: Json) -> Iterator[str]:
    yield "## Priority Action Plan"
    steps = [
        f"{rank}. **{step['title']}** — resolves categories [{wording.categories_of(step)}]"
        f" · estimated effort: {step['effort']}"
        for rank, step in enumerate(document["actionPlan"], 1)
    ]
    yield "Ordered by impact × effort:" if steps else "The measured signals call for no fix."
    if steps:
        yield "\n".join(steps)


def _closing(document: Json) -> Iterator[str]:
    yield "## Path to World-Class"
    yield document["closing"]


def _caveats(document: Json) -> Iterator[str]:
    if suppressed := document["suppressed"]:
        yield "## Suppressions"
        rows = ((e["ruleId"], _text(wording.place(e)), _text(e["reason"])) for e in suppressed)
        yield _table(("Rule", "File", "Reason"), rows)
    if skipped := document["skipped"]:
        yield "## Files Not Read"
        yield _table(("File", "Cause"), ((_text(e["path"]), _text(e["reason"])) for e in skipped))
    yield "## Not Measured"
    yield "\n".join(f"- {_text(gap)}" for gap in document["notMeasured"])
    yield document["disclaimer"]
    yield "## Open Questions"
    yield "\n".join(f"- {question}" for question in document["openQuestions"])


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (columns, *rows)]
    return "\n".join((lines[0], "|---" * len(columns) + "|", *lines[1:]))


def _text(text: str) -> str:
    """A user's text: no markup, link or cell border."""
    return _MARKUP.sub(lambda found: f"\\{found[0]}", printable(text))


def _code(text: str) -> str:
    return _text(text) if "`" in text else f"`{printable(text)}`"
