"""The parts of the JSON that the audit and the preflight share."""

from collections import Counter
from collections.abc import Iterator, Sequence

from suitewise_reports.audit.assessment import Assessment, to_change
from suitewise_reports.audit.categories import RULE_IDS
from suitewise_reports.audit.evidence import Place, Suite
from suitewise_reports.audit.rubric import BEST, STRONG, Reading
from suitewise_reports.output.blocks import Json
from suitewise_reports.output.caveats import DISCLAIMER, NOT_MEASURED, STANDING_QUESTION
from suitewise_reports.output.json_report import json_path
from suitewise_reports.output.plain import counted, well_formed
from suitewise_reports.output.understood import understood_entries

MOST_CITED = 50
_LONGEST_TEXT = 300
_BEYOND_CODE = (
    "Whether a title describes what its test does, and whether a ticket is still open",
    "Subjects named in a language other than English",
    "Whether a failed pipeline blocks a merge or a deployment",
)


class Entries:
    """Makes the JSON entries of a suite. Every text of the user's is masked, by `text`."""

    def __init__(self, suite: Suite, base_folder: str) -> None:
        self._suite = suite
        self._base_folder = base_folder

    def text(self, text: str) -> str:
        # Masked before it is cut, or half of a secret would be left.
        shown = self._suite.mask(text[: 10 * _LONGEST_TEXT]).strip()
        return well_formed(shown if len(shown) <= _LONGEST_TEXT else f"{shown[:_LONGEST_TEXT]}…")

    def path(self, path: str) -> str:
        return json_path(path, self._base_folder)

    def place(self, place: Place) -> Json:
        return {"path": self.path(place.path), "line": place.line}

    def evidence(self, places: Sequence[Place]) -> list[Json]:
        shown = ((at, self.text(self._suite.shown_line(at))) for at in places[:MOST_CITED])
        return [{**self.place(at), "note": self.text(at.note), "code": code} for at, code in shown]

    def category(self, assessment: Assessment) -> Json:
        category, override = assessment.category, assessment.override
        # Signals with one fix share one recommendation, which is about the gaps if there are any.
        gaps = [each for each in assessment.readings if each.score < STRONG]
        advice = {
            action: self.advice(
                [each for each in gaps if each.signal.action is action]
                or [r for r in assessment.readings if r.signal.action is action and r.score < BEST]
            )
            for action in {each.signal.action for each in assessment.readings if each.score < BEST}
        }
        is_low = (assessment.score or STRONG) < STRONG
        return {
            "number": category.number,
            "name": category.name,
            "score": assessment.score,
            "measuredScore": assessment.measured,
            "provisional": assessment.is_provisional,
            "notApplicable": assessment.why_not or None,
            "override": override and {"score": override[0], "reason": well_formed(override[1])},
            "impact": category.impact if is_low else None,
            "recommendations": [*dict.fromkeys(advice[r.signal.action] for r in gaps if is_low)],
            "signals": [self._signal(r, advice.get(r.signal.action)) for r in assessment.readings],
        }

    def advice(self, readings: Sequence[Reading]) -> str:
        """The fix that these share, for this suite's tools, and the file to begin with."""
        suite, action = self._suite, readings[0].signal.action
        tools = "" if suite.is_playwright else suite.runner
        tools = " ".join((tools, *(each.system for each in suite.delivery.running[:1]))).lower()
        how = next((text for name, text in action.variants.items() if name in tools), action.how)
        places = to_change(readings)
        if action.home == "config" and suite.runners.head:
            places = places or [suite.runners.head]
        if not places and action.home != "tests":
            return f"{how} No {action.home} was found for these tests."
        files = Counter(each.path for each in places or suite.running)
        [(path, most)] = files.most_common(1)
        line = next((f":{place.line}" for place in places if place.path == path), "")
        start = f"`{self.path(path).replace('`', chr(39))}{line}`"
        if len(places) < 2:
            return f"{how} {'The place is' if places else 'Begin with'} {start}."
        share = f", whose file has {most:,} of them" * (most > 1 and len(files) > 1)
        return f"{how} Of {len(places):,} places, begin with {start}{share}."

    def caveats(self, assessments: Sequence[Assessment], questions: Sequence[str] = ()) -> Json:
        """To be asked for last, when all suppressions have been met."""
        suite = self._suite
        asked = [each.category.question for each in assessments if each.is_provisional]
        return {
            "suppressed": [
                {"ruleId": id, **self.place(at), "reason": self.text(why)}
                for id, at, why in suite.suppressed
            ],
            "rulesOffInConfig": self._rules_off(),
            "skipped": [
                {"path": self.path(each.path), "reason": self.text(each.reason)}
                for each in suite.skipped
            ],
            **understood_entries(suite.report, self._base_folder),
            "notMeasured": [*self._gaps(), *_BEYOND_CODE, *NOT_MEASURED],
            "openQuestions": [*questions, *asked, STANDING_QUESTION],
            "disclaimer": DISCLAIMER,
        }

    def _signal(self, reading: Reading, advice: str | None) -> Json:
        return {
            "id": reading.signal.id,
            "statement": reading.statement,
            "value": round(reading.value, 2),
            "unit": reading.signal.unit,
            "score": reading.score,
            "recommendation": advice if reading.score < BEST else None,
            "places": len(reading.places),
            "evidence": self.evidence(reading.places),
        }

    def _rules_off(self) -> list[str]:
        workspace = self._suite.workspace
        paths = [path for path in self._suite.own if self._suite.scripts[path].is_checked]
        settings = {path: workspace.settings(path) for path in paths}
        return [
            id
            for id in RULE_IDS
            if (rule := workspace.rules.get(id))
            and any(each.severity(rule, path) is None for path, each in settings.items())
        ]

    def _gaps(self) -> Iterator[str]:
        suite = self._suite
        if skipped := {each.path for each in suite.skipped}:
            yield f"All or part of {counted(len(skipped), 'file')}, so the scores may be off"
        if unjudged := suite.runners.unjudged:
            first = self.path(unjudged[0])
            yield f"{counted(len(unjudged), 'config')} for fewer of the tests, such as {first}"
        if foreign := len(suite.inventory.features) - len(suite.features):
            yield f"{counted(foreign, 'feature file')} with no step definitions in JavaScript"
        if steps := {step.place for step in suite.gherkin_steps if not step.is_defined}:
            yield f"What {counted(len(steps), 'Gherkin step')} with no known definition would do"
        if not suite.is_playwright:
            yield "Dropped promises, races and shared variables outside Playwright's runner"
