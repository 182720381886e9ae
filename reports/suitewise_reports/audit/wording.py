"""The phrases that the text, Markdown and HTML reports have in common."""

from collections.abc import Iterator

from suitewise_reports.audit.entries import Json
from suitewise_reports.audit.rubric import STRONG
from suitewise_reports.output.plain import counted

_HISTORY = {
    "full": "Days are counted from the last change to the line that switches the test off.",
    "shallow": "The clone is shallow, so a test may have been off for longer than its days say.",
    "none": "There is no git history, so the days are unknown.",
}


def score_of(category: Json) -> str:
    return "n/a" if category["score"] is None else f"{category['score']}/5"


def is_low(category: Json) -> bool:
    return bool(category["score"] is not None and category["score"] < STRONG)


def gaps(category: Json) -> list[Json]:
    return [signal for signal in category["signals"] if signal["score"] < STRONG]


def remark(category: Json) -> str:
    """Why a score is not simply what was measured. It may hold the user's text."""
    if override := category["override"]:
        measured = category["measuredScore"] or "n/a"
        return f"set in the config (measured: {measured}): {override['reason']}"
    return category["notApplicable"] or ("provisional" if category["provisional"] else "")


def basis(summary: Json) -> str:
    parts = [f"mean of {counted(summary['scored'], 'category', 'categories')}"]
    kinds = (("notApplicable", "n/a"), ("provisional", "provisional"), ("overridden", "overridden"))
    parts += (f"{summary[key]} {word}" for key, word in kinds if summary[key])
    return "; ".join(parts)


def files_reviewed(document: Json) -> list[str]:
    files = document["filesReviewed"]
    return [
        counted(files["scenarioFiles"], "scenario file"),
        counted(files["pageObjects"], "POM"),
        counted(files["helpers"], "helper"),
        f"config: {'yes' if files['configs'] else 'no'}",
    ]


def place(entry: Json) -> str:
    return f"{entry['path']}:{entry['line']}"


def why_dead(test: Json) -> str:
    return test["reason"] or ("none given" if test["state"] == "skipped" else test["state"])


def days(test: Json, history: str) -> str:
    if test["daysSkipped"] is None:
        return "unknown" if history == "none" else "not committed"
    return f"{test['daysSkipped']}{'+' * (history == 'shallow')}"


def about_days(document: Json) -> str:
    return _HISTORY[document["history"]]


def categories_of(step: Json) -> str:
    return ", ".join(map(str, step["categories"]))


def counting_notes(document: Json) -> Iterator[str]:
    """How suppressions and the config bear on the scores."""
    if suppressed := len(document["suppressed"]):
        yield f"Suppressed with a reason, and so not counted: {counted(suppressed, 'finding')}."
    if off := document["rulesOffInConfig"]:
        yield f"Off in the config, but counted all the same: {', '.join(off)}."
