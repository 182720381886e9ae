"""The closing paragraph, from the suite's own figures."""

from collections.abc import Iterable, Sequence

from suitewise_reports.audit.assessment import Assessment, Planned
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.audit.rubric import BEST, STRONG, Reading
from suitewise_reports.plain import counted


def closing_paragraph(
    suite: Suite, assessments: Sequence[Assessment], planned: Sequence[Planned]
) -> str:
    scored = [each for each in assessments if each.score is not None]
    ranked = sorted(scored, key=lambda each: (-(each.score or 0), -each.category.weight))
    strong = [each for each in ranked if (each.score or 0) >= STRONG]
    tests = counted(len(suite.cases), "test")
    best = _listed(f"{each.category.name} ({each.score}/5)" for each in (strong or ranked)[:3])
    sentences = [
        f"With {tests}, this suite scores 4 or more in {len(strong)} of {len(scored)} categories,"
        f" and does best in {best}."
    ]
    for lead, step in zip(("The first thing to do is to", "After that,"), planned, strict=False):
        reading = min(
            (r for each in scored for r in each.readings if r.signal.action is step.action),
            key=lambda reading: reading.score,
        )
        sentences.append(f"{lead} {_lowered(step.action.title)} ({_figure(reading)}).")
    if small := [step for step in planned if step.action.effort == "S"]:
        touched = len({number for step in small for number in step.categories})
        sentences.append(
            f"Of the {counted(len(planned), 'fix', 'fixes')} in the plan, the small ones"
            f" ({len(small)}) bear on {counted(touched, 'category', 'categories')}."
        )
    short = [each for each in reversed(ranked) if (each.score or 0) < BEST]
    if short:
        lowest = min(each.score or 0 for each in short)
        furthest = [each.category.name for each in reversed(short) if each.score == lowest]
        sentences.append(
            f"World-class means a 5 in {counted(len(short), 'more category', 'more categories')};"
            f" the longest way to go is in {_listed(furthest[:3])}, at {lowest}/5."
        )
    else:
        sentences.append("No measured signal holds a category under 5.")
    if not planned:
        sentences.append("What is left is for a person to judge, starting with the open questions.")
    return " ".join(sentences)


def _figure(reading: Reading) -> str:
    return _lowered(reading.statement).replace(" (", ", ").removesuffix(")")


def _lowered(text: str) -> str:
    return text if text[1:2].isupper() else text[0].lower() + text[1:]


def _listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
