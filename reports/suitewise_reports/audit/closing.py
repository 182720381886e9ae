"""The closing paragraph, from the suite's own figures."""

from collections.abc import Sequence

from suitewise_reports.audit.assessment import Assessment, Planned
from suitewise_reports.audit.evidence import Suite
from suitewise_reports.audit.rubric import BEST, STRONG, Fact
from suitewise_reports.output.plain import counted, listed


def closing_paragraph(
    suite: Suite, assessments: Sequence[Assessment], planned: Sequence[Planned]
) -> str:
    scored = [each for each in assessments if each.score is not None]
    ranked = sorted(scored, key=lambda each: (-(each.score or 0), -each.category.weight))
    strong = [each for each in ranked if (each.score or 0) >= STRONG]
    tests = counted(len(suite.running), "running test")
    best = listed(f"{each.category.name} ({each.score}/5)" for each in (strong or ranked)[:3])
    sentences = [
        f"With {tests}, this suite scores 4 or more in {len(strong)} of {len(scored)} categories,"
        f" and does best in {best}."
    ]
    for lead, step in zip(("The first thing to do is to", "After that,"), planned, strict=False):
        sentences.append(f"{lead} {_lowered(step.action.title)} ({_figure(step, scored)}).")
    if short := [each for each in ranked if (each.score or 0) < BEST]:
        lowest = short[-1].score
        furthest = [each.category.name for each in short if each.score == lowest]
        sentences.append(
            f"World-class means a 5 in {counted(len(short), 'more category', 'more categories')};"
            f" the longest way to go is in {listed(furthest[:3])}, at {lowest}/5."
        )
    else:
        sentences.append("No measured signal holds a category under 5.")
    if not planned:
        sentences.append("What is left is for a person to judge, starting with the open questions.")
    return " ".join(sentences)


def _figure(step: Planned, scored: Sequence[Assessment]) -> str:
    """The worst reading that the step mends. What is simply missing has no figure but its score."""
    reading = min(step.readings, key=lambda each: each.score)
    if isinstance(reading.signal, Fact) or not reading.value:
        assessment = next(each for each in scored if reading in each.readings)
        return f"{assessment.category.name} is at {assessment.score}/5"
    return _lowered(reading.statement).replace(" (", ", ").removesuffix(")")


def _lowered(text: str) -> str:
    return text if text[1:2].isupper() else text[0].lower() + text[1:]
