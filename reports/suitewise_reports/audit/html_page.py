"""The audit as a page."""

from collections.abc import Iterator

from suitewise_reports.audit import wording
from suitewise_reports.audit.entries import Json
from suitewise_reports.audit.rubric import BEST
from suitewise_reports.output.html.page import (
    Badge,
    Bar,
    Bars,
    Bullets,
    Code,
    Entry,
    Figure,
    Page,
    Section,
    Table,
    Tone,
)
from suitewise_reports.output.html.shell import render
from suitewise_reports.output.plain import counted

_GRADES: dict[int, Badge] = {
    1: Badge("critical gap", "bad"),
    2: Badge("critical gap", "bad"),
    3: Badge("gap", "warn"),
    4: Badge("minor gap", "fair"),
}
_CITED = 12


def audit_page(document: Json) -> str:
    """`document` is what `audit_document` made."""
    signals = [
        (category, signal)
        for category in document["categories"]
        for signal in category["signals"]
        if signal["score"] < BEST
    ]
    signals.sort(key=lambda pair: pair[1]["score"])
    return render(
        Page(
            title="Automation rubric report",
            subject=document["suite"],
            summary=_summary(document),
            figures=list(_figures(document["summary"])),
            sections=list(_sections(document)),
            entries=[_entry(category, signal) for category, signal in signals],
            kind_label="Category",
            not_measured=document["notMeasured"],
            questions=document["openQuestions"],
            disclaimer=document["disclaimer"],
            appendix=list(_appendix(document)),
        )
    )


def _summary(document: Json) -> str:
    files = ", ".join(wording.files_reviewed(document))
    parts = [
        f"{counted(document['tests'], 'test')} for {document['runner']}, read on"
        f" {document['date']} and not run ({files}).",
        *wording.counting_notes(document),
    ]
    if document["skipped"]:
        parts.append("**Some files could not be read in full**; see below.")
    return " ".join(parts)


def _figures(summary: Json) -> Iterator[Figure]:
    score = summary["overallScore"]
    note = f"of 5; {wording.basis(summary)}"
    yield Figure("Overall score", f"{score:.1f}", note, _tone(score), score / BEST)
    yield Figure("Strong", str(summary["strong"]), "4 or 5")
    yield Figure("Adequate", str(summary["adequate"]), "3")
    gaps = summary["criticalGaps"]
    yield Figure("Critical gaps", str(gaps), "1 or 2", "bad" if gaps else "plain")
    yield Figure("Skipped tests", f"{summary['skippedTests']:,}")


def _sections(document: Json) -> Iterator[Section]:
    bars = [_bar(category) for category in document["categories"]]
    yield Section("Core categories", Bars(bars[:10]), narrow=True)
    yield Section("Runner capabilities", Bars(bars[10:]), narrow=True)
    steps = [
        (rank, step["title"].replace("`", ""), wording.categories_of(step), step["effort"])
        for rank, step in enumerate(document["actionPlan"], 1)
    ]
    if steps:
        table = Table(("#", "Fix", "Categories", "Effort"), steps)
        yield Section("Priority action plan", table, "Ordered by impact for the effort.")
    yield Section("Path to world-class", Bullets([document["closing"]]))


def _bar(category: Json) -> Bar:
    score = category["score"]
    return Bar(
        f"{category['number']}. {category['name']}",
        None if score is None else score / BEST,
        wording.score_of(category),
        "plain" if score is None else _tone(score),
        wording.remark(category),
    )


def _tone(score: float) -> Tone:
    return "good" if score >= 4 else "warn" if score >= 3 else "bad"


def _entry(category: Json, signal: Json) -> Entry:
    cited = signal["evidence"][:_CITED]
    details = [("Recommendation", signal["recommendation"])]
    if category["impact"]:
        details.insert(0, ("Impact", category["impact"]))
    if signal["places"] > len(cited):
        details.append(("Shown", f"{len(cited)} of {signal['places']:,} places"))
    return Entry(
        severity=_GRADES[signal["score"]],
        kind=f"{category['number']:02} {category['name']}",
        title=signal["statement"],
        place=wording.place(cited[0]),
        message=f"This signal allows {signal['score']} of 5.",
        # A note may be a title, whose backticks and asterisks must not turn into markup.
        code=[
            Code(f"{wording.place(each)}  {each['note']}".strip(), each["line"], [each["code"]])
            for each in cited
        ],
        details=details,
    )


def _appendix(document: Json) -> Iterator[Section]:
    if dead := [
        (
            test["title"],
            wording.place(test),
            wording.why_dead(test),
            test["ticket"] or "none",
            wording.days(test, document["history"]),
        )
        for test in document["deadTests"]
    ]:
        table = Table(("Test", "File", "Reason", "Ticket", "Days skipped"), dead)
        yield Section("Skipped and dead tests", table, wording.about_days(document))
    if rows := [(e["ruleId"], wording.place(e), e["reason"]) for e in document["suppressed"]]:
        yield Section("Suppressions that applied", Table(("Rule", "Place", "Reason"), rows))
    if skipped := [(each["path"], each["reason"]) for each in document["skipped"]]:
        yield Section("Files not read in full", Table(("File", "Cause"), skipped))
