"""A `quality` field as an editor shows it. None of the user's text is repeated here."""

from suitewise.quality.field import QualityField
from suitewise.quality.formula import HIGHEST, MAX_RISK, Grades
from suitewise_reports.quality.levels import LEVELS, QUESTIONS

_NO_VERDICT = "The score ranks tests. What to do about a low one is the team's decision."


def explain_field(field: QualityField) -> str:
    """Markdown: what each recorded level means, and how the score comes out."""
    grades = field.grades
    if grades is None:
        questions = (f"- **{name}**: {question}" for name, question in QUESTIONS.items())
        return "\n".join(
            (
                "**Quality**: no score until each of these is an integer from 1 to 5.\n",
                *questions,
                "\n`score` follows from them, and `note` gives the reason in one line.",
            )
        )
    levels = (
        f"- **{name.capitalize()} {level}** of {HIGHEST}: {LEVELS[name][level - 1]}."
        for name, level in grades._asdict().items()
    )
    paragraphs = [f"**Quality {grades.score}** of 100", "\n".join(levels), _arithmetic(grades)]
    if field.score_problem:
        paragraphs.append(field.score_problem)
    return "\n\n".join((*paragraphs, f"{_limit(grades)} {_NO_VERDICT}".strip()))


def inlay_label(field: QualityField) -> str | None:
    """The formula's score, whatever is recorded; None while there are no four values."""
    return f"score {field.grades.score}" if field.grades else None


def _arithmetic(grades: Grades) -> str:
    impact, coverage, criticality, diagnostic = grades
    return (
        "```text\n"
        f"risk  = 3×({impact}−1) + 3×({criticality}−1) + 2×({diagnostic}−1) = {grades.risk}"
        "  (impact, criticality, diagnostic)\n"
        f"score = 100 × ({coverage}−1)/4 × {grades.risk}/{MAX_RISK} → {grades.score}"
        "  (coverage × risk, a half rounds up)\n"
        "```"
    )


def _limit(grades: Grades) -> str:
    if grades.coverage == 1:
        return "Coverage 1 always scores 0, however much the behaviour matters."
    if grades.coverage == HIGHEST:
        return ""
    return f"Coverage {grades.coverage} allows {25 * (grades.coverage - 1)} at most."
