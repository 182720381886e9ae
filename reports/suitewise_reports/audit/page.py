"""Describes the audit and the preflight for a reader, from their JSON."""

from collections import Counter
from collections.abc import Iterator

from suitewise_reports.audit.rubric import BEST, STRONG
from suitewise_reports.output.blocks import (
    Badge,
    Bar,
    Bars,
    Block,
    Entry,
    Figure,
    Findings,
    Json,
    Page,
    Prose,
    Quote,
    Section,
    Steps,
    Table,
    Tone,
    left_out,
    place,
)
from suitewise_reports.output.plain import counted
from suitewise_reports.output.understood import understood_lines

# A category's score is on its first finding alone, so that the filter and the cards count alike.
_CRITICAL = Badge("critical gap", "bad")
_GAPS = {1: _CRITICAL, 2: _CRITICAL, 3: Badge("adequate", "warn"), 4: Badge("minor gap", "fair")}
_FURTHER = Badge("further finding", "plain")
_LEGEND = (Badge("≤ 2", "bad"), Badge("= 3", "warn"), Badge("≥ 4", "good"))
_GROUPS = ("Core categories", "Runner capabilities")
_HISTORY = {
    "full": "Days are counted from the last change to the line that switches the test off.",
    "shallow": "The clone is shallow, so a test may have been off for longer than its days say.",
    "none": "There is no git history, so the days are unknown.",
}
_MOST_QUOTES = 12
_MOST_ROWS = 15
_LEADING_ACTIONS = 3


def audit_page(document: Json) -> Page:
    summary, files = document["summary"], document["filesReviewed"]
    reviewed = (
        counted(files["scenarioFiles"], "scenario file"),
        counted(files["pageObjects"], "POM"),
        counted(files["helpers"], "helper"),
        f"config: {'yes' if files['configs'] else 'no'}",
    )
    sections = [
        *_categories(document["categories"]),
        *_screens(document["screens"]),
        Section("Skipped / Dead Tests", _dead_tests(document["deadTests"], document["history"])),
        Section("Priority Action Plan", _plan(document["actionPlan"])),
        Section("Path to World-Class", [Prose(document["closing"])]),
        *left_out(document["suppressed"], document["skipped"]),
    ]
    name = document["suite"]
    return Page(
        "Automation Rubric Report",
        name,
        f"Audit of {name}",
        sections,
        **_caveats(document),
        facts={
            "Suite": f"{name} ({document['runner']}, {counted(document['tests'], 'test')})",
            "Date": document["date"],
            "Auditor": document["auditor"],
            "Files Reviewed": " · ".join(reviewed),
        },
        score=_overall(summary),
        figures=list(_figures(summary, document["deadTests"])),
    )


def preflight_page(document: Json) -> Page:
    files = ", ".join(document["files"])
    headline = f"Preflight of {counted(document['tests'], 'test')} in {files}"
    points = [(point["number"], list(_checked(point))) for point in document["checklist"]]
    sections = [Section("Checklist", [Table((), points)]), *_categories(document["categories"])]
    sections += left_out(document["suppressed"], document["skipped"])
    return Page("Preflight", files, headline, sections, **_caveats(document))


def _caveats(document: Json) -> Json:
    notes = list(understood_lines(document))
    if suppressed := len(document["suppressed"]):
        notes += [
            f"Suppressed with a reason, and so not counted: {counted(suppressed, 'finding')}."
        ]
    if off := document["rulesOffInConfig"]:
        notes += [f"Off in the config, but counted all the same: {', '.join(off)}."]
    return {
        "summary": Prose(" ".join(notes)),
        "incomplete": "some files could not be read in full" if document["skipped"] else "",
        "not_measured": document["notMeasured"],
        "questions": list(map(Prose, document["openQuestions"])),
    }


def _overall(summary: Json) -> Figure:
    basis = [f"mean of {counted(summary['scored'], 'category', 'categories')}"]
    kinds = {"notApplicable": "n/a", "provisional": "provisional", "overridden": "overridden"}
    basis += (f"{summary[key]} {word}" for key, word in kinds.items() if summary[key])
    mean = summary["overallScore"]
    return Figure("Overall Score", f"{mean:.1f} / 5.0", "; ".join(basis), _tone(mean), mean / BEST)


def _figures(summary: Json, dead: list[Json]) -> Iterator[Figure]:
    gaps, among = summary["criticalGaps"], f"of {summary['scored']} scored"
    yield Figure("Categories ≥ 4 (Strong)", str(summary["strong"]), among)
    yield Figure("Categories = 3 (Adequate)", str(summary["adequate"]), among)
    yield Figure("Categories ≤ 2 (Critical Gap)", str(gaps), among, "bad" if gaps else "plain")
    others = Counter(test["state"] for test in dead if test["state"] != "skipped")
    besides = "besides " * bool(others) + ", ".join(f"{n:,} {state}" for state, n in others.items())
    yield Figure("Permanently Skipped Tests", f"{summary['skippedTests']:,}", besides)
    first = summary["topPriority"] or "None from the measured signals"
    yield Figure("Top Priority", "", Prose(f"{first}."))


def _checked(point: Json) -> Iterator[str | Badge]:
    if found := point["findings"]:
        yield Badge(f"{point['title']}: {counted(len(found), 'finding')}", "bad")
        yield from (f"  {place(each)}  {each['note'] or each['code']}" for each in found)
    else:
        yield f"{point['title']}: nothing found"
    yield f"  ? {point['question']}"


def _categories(categories: list[Json]) -> Iterator[Section]:
    scorecard: list[Block] = [Bars("Category", list(map(_bar, categories)), BEST, _LEGEND, _GROUPS)]
    if any(category["provisional"] for category in categories):
        scorecard.append("A provisional score rests on judgement: answer its open question below.")
    yield Section("Scorecard", scorecard)
    findings = Findings("Category", [entry for each in categories for entry in _entries(each)])
    is_low = any(entry.heading for entry in findings.entries)
    yield Section("Findings", [findings] if is_low else ["No category scores under 4.", findings])


def _bar(category: Json) -> Bar:
    score, remark = category["score"], _remark(category)
    if score is None:
        return Bar(category["name"], None, "n/a", "plain", remark, category["number"])
    return Bar(
        category["name"], score / BEST, f"{score}/5", _tone(score), remark, category["number"]
    )


def _tone(score: float) -> Tone:
    return "good" if score >= STRONG else "warn" if score >= STRONG - 1 else "bad"


def _remark(category: Json) -> str:
    """Why a score is not simply what was measured."""
    if override := category["override"]:
        measured = category["measuredScore"] or "n/a"
        return f"set in the config (measured: {measured}): {override['reason']}"
    return category["notApplicable"] or ("provisional" if category["provisional"] else "")


def _entries(category: Json) -> Iterator[Entry]:
    """One for each signal under 5. Those that hold the category under 4 go under its heading."""
    score, kind = category["score"] or BEST, f"{category['number']:02} {category['name']}"
    heading = Badge(f"{category['name']} — {score}/5", _tone(score)) if score < STRONG else None
    impact = [("Impact", Prose(category["impact"]))] if heading else []
    badges = iter([_GAPS[score]] if score < BEST else [])
    if heading and category["override"]:
        fix = [("Recommendation", "Act on the reason that the config gives.")]
        advice = [*impact, *([] if category["recommendations"] else fix)]
        title = f"The score is {_remark(category)}"
        yield Entry(next(badges), kind, title, advice=advice, heading=heading)
    for signal in category["signals"]:
        if signal["score"] < BEST:
            cited = signal["evidence"][:_MOST_QUOTES]
            yield Entry(
                next(badges, _FURTHER),
                kind,
                Prose(signal["statement"]),
                quotes=[Quote(at["path"], at["line"], [at["code"]], at["note"]) for at in cited],
                unquoted=signal["places"] - len(cited),
                advice=[*impact, ("Recommendation", Prose(signal["recommendation"]))],
                details=[("Score", f"This signal allows {signal['score']} of 5.")],
                heading=heading if signal["score"] < STRONG else None,
            )


def _screens(screens: list[Json]) -> Iterator[Section]:
    if rows := [(s["title"], place(s), s["address"], s["baseline"]) for s in screens]:
        table = Table(("Test", "File", "Opened at", "Baseline"), rows, _MOST_ROWS)
        yield Section("Screens with Baselines", [table])


def _dead_tests(tests: list[Json], history: str) -> list[Block]:
    rows = [
        (
            test["title"],
            place(test),
            test["reason"] or ("none given" if test["state"] == "skipped" else test["state"]),
            test["ticket"] or "none",
            _days(test["daysSkipped"], history),
        )
        for test in tests
    ]
    table = Table(("Test", "File", "Reason", "Ticket", "Days Skipped"), rows, _MOST_ROWS)
    return [table, _HISTORY[history]] if rows else ["None were found."]


def _days(days: int | None, history: str) -> str:
    if days is None:
        return "unknown" if history == "none" else "not committed"
    return f"{days}+" if history == "shallow" else str(days)


def _plan(plan: list[Json]) -> list[Block]:
    steps = [
        Prose(
            f"**{step['title']}** — resolves categories [{', '.join(map(str, step['categories']))}]"
            f" · estimated effort: {step['effort']}. {step['how']}"
        )
        for step in plan[:_LEADING_ACTIONS]
    ]
    if not steps:
        return ["The measured signals call for no fix."]
    later = [(s["title"], s["places"], s["effort"]) for s in plan[_LEADING_ACTIONS:]]
    rest: list[Block] = [Table(("After these", "Places", "Effort"), later)] if later else []
    return ["Ordered by impact × effort:", Steps(steps), *rest]
