"""Gherkin scenarios as tests, with what their step definitions do."""

from collections.abc import Iterator, Sequence

from suitewise import wordlists
from suitewise.model.fixtures import asked_for
from suitewise.model.skips import explanation, prose_of
from suitewise_reports.audit.evidence.cases import Case, Line, Setup, Skip
from suitewise_reports.audit.evidence.codebase import Codebase
from suitewise_reports.audit.evidence.definitions import Definition, Definitions
from suitewise_reports.audit.evidence.effects import Effect, Kind
from suitewise_reports.audit.evidence.features import FeatureFile, Scenario, filled
from suitewise_reports.audit.evidence.location import Place
from suitewise_reports.audit.evidence.sleeps import is_a_sleep
from suitewise_reports.audit.evidence.specs import ACTS, fixtures_used, lines_of, only_checks
from suitewise_reports.output.blocks import Json


def gherkin_cases(code: Codebase, definitions: Definitions, file: FeatureFile) -> Iterator[Case]:
    for scenario in file.scenarios:
        case = Case(
            path=file.path,
            line=scenario.node["location"]["line"],
            title=scenario.node["name"],
            groups=[parent["name"] for parent in scenario.parents],
            tags=[tag["name"] for tag in scenario.tags],
            skip=_skip(file, scenario),
            is_empty=not scenario.node["steps"],
            is_gherkin=True,
            is_english=file.language.startswith("en"),
            examples=max(1, len(scenario.rows)),
        )
        if case.runs:
            row, used = next(iter(scenario.rows), {}), list[Definition]()
            case.steps, *backgrounds = (
                _steps(code, definitions, file, node["steps"], row, used)
                for node in (scenario.node, *scenario.backgrounds)
            )
            effects = tuple(dict.fromkeys(e for step in case.steps for e in step.effects))
            places = (Place(file.path, node["location"]["line"]) for node in scenario.backgrounds)
            before = (hook for hook in definitions.before if not hook.is_tagged)
            hooks = (Setup(hook.place, lines_of(code, hook.body)) for hook in before)
            case.setups = [*hooks, *map(Setup, places, backgrounds)]
            asked = ((each.layers, asked_for(each.body.function)) for each in used)
            fixtures = dict(pair for each in asked for pair in fixtures_used(code, *each))
            around = [hook.body for hook in (*definitions.before, *definitions.after)]
            given = (effect for steps in backgrounds for step in steps for effect in step.effects)
            case.learn(effects, (*given, *fixtures, *code.run([*around, *fixtures.values()])))
        yield case


def _steps(
    code: Codebase,
    definitions: Definitions,
    file: FeatureFile,
    nodes: Sequence[Json],
    row: dict[str, str],
    used: list[Definition],
) -> tuple[Line, ...]:
    steps = []
    role = ""
    for node in nodes:
        if node["keywordType"] in ("Context", "Action", "Outcome"):
            role = node["keywordType"]
        text = filled(node["text"], row)
        definition = definitions.find(text)
        effects: tuple[Effect, ...] = ()
        checks, sleeps = role == "Outcome", is_a_sleep(text)
        if definition:
            used.append(definition)
            effects = code.run([definition.body])
            # A step is what its definition does. Its keyword speaks only where that is not seen.
            checks = only_checks(effects) or (checks and all(e.kind not in ACTS for e in effects))
            given = [effect.place for effect in effects if effect.kind is Kind.GIVEN_SLEEP]
            sleeps = any(map(definition.holds, given)) or (sleeps and bool(given))
        cells = (
            cell["value"]
            for each in node.get("dataTable", {}).get("rows", ())
            for cell in each["cells"]
        )
        place = Place(file.path, node["location"]["line"])
        text = " | ".join((text, *cells))
        is_given = role == "Context"
        steps.append(Line(place, text, effects, checks, bool(definition), is_given, sleeps))
    return tuple(steps)


def _skip(file: FeatureFile, scenario: Scenario) -> Skip | None:
    names = ((tag, tag["name"].lower().removesuffix("()")) for tag in scenario.tags)
    tag = next((tag for tag, name in names if name in wordlists.SKIP_TAGS), None)
    if tag is None:
        return None
    line = tag["location"]["line"]
    tag_lines = {each["location"]["line"] for each in scenario.tags}
    first = last = line
    while first - 1 in file.remarks or first - 1 in tag_lines:
        first -= 1
    while last + 1 in file.remarks or last + 1 in tag_lines:
        last += 1
    reasons = [
        text
        for number in range(first, last + 1)
        if (text := file.remarks.get(number)) and not text.startswith("language:")
    ]
    reasons += file.source.line(line).split(" #", 1)[1:]
    mentions = [scenario.node["name"], scenario.node["description"]]
    mentions += (each["name"] for each in scenario.tags)
    return Skip(Place(file.path, line), *explanation(list(map(prose_of, reasons)), mentions))
