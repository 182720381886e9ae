"""The `compare` report: how far two gradings of one test lie apart."""

from typing import NamedTuple

from suitewise.quality.formula import Grades
from suitewise_reports.quality.levels import LEVELS, QUESTIONS
from suitewise_reports.quality.sheet import Closing

_WIDEST_LEVEL_GAP = 1
_WIDEST_SCORE_GAP = 10


class Gap(NamedTuple):
    """One value, or the score, in both gradings."""

    name: str
    first: int
    second: int

    @property
    def size(self) -> int:
        return abs(self.first - self.second)

    @property
    def must_be_settled(self) -> bool:
        return self.size > (_WIDEST_SCORE_GAP if self.name == "score" else _WIDEST_LEVEL_GAP)


def gaps(first: Grades, second: Grades) -> list[Gap]:
    levels = (Gap(*row) for row in zip(Grades._fields, first, second, strict=True))
    return [*levels, Gap("score", first.score, second.score)]


def comparison_text(found: list[Gap]) -> str:
    lines = [f"{'':<12}{'first':>6}{'second':>7}{'apart':>6}"]
    for gap in found:
        mark = "  settle" if gap.must_be_settled else ""
        lines.append(f"{gap.name:<12}{gap.first:>6}{gap.second:>7}{gap.size:>6}{mark}")
    *levels, score = found
    # When only the score is too far off, every value that differs has a part in it.
    disputed = [
        gap for gap in levels if gap.must_be_settled or (gap.size and score.must_be_settled)
    ]
    notes = [
        f"{gap.name.capitalize()} {level}: {LEVELS[gap.name][level - 1]}."
        for gap in disputed
        for level in (gap.first, gap.second)
    ]
    if disputed:
        question = QUESTIONS[max(disputed, key=lambda gap: gap.size).name]
    else:
        notes = ["No value is 2 or more apart, and the scores are within 10."]
        question = "Was the second grading made without seeing the first?"
    closing = Closing(notes, "whether either grading is right", question)
    return "\n".join((*lines, "", closing.text()))
