"""Gherkin scenarios as tests, with what their step definitions do."""

from collections.abc import Iterator, Sequence

from suitewise import wordlists
from suitewise.model.skips import explanation, prose_of
from suitewise_reports.audit.evidence.cases import Case, Line, Setup, Skip
from suitewise_reports.audit.evidence.codebase import Codebase
from suitewise_reports.audit.evidence.definitions import Definition, Definitions
from suitewise_reports.audit.evidence.effects import Effect
from suitewise_reports.audit.evidence.features import FeatureFile, Json, Scenario, filled
from suitewise_reports.audit.evidence.location import Place
from suitewise_reports.audit.evidence.specs import fixture_visits, steps_of


def gherkin_cases(code: Codebase, definitions: Definitions, file: FeatureFile) -> Iterator[Case]:
    hooks = [
        Setup(hook.place, steps_of(code, hook.body))
        for hook in definitions.before
        if hook.body and not hook.is_tagged
    ]
    in_hooks = code.run(
        hook.body for hook in (*definitions.before, *definitions.after) if hook.body
    )
    for scenario in file.scenarios:
        rows = scenario.rows
        used: list[Definition] = []
        steps, *backgrounds = (
            _steps(code, definitions, file, node["steps"], rows[0] if rows else {}, used)
            for node in (scenario.node, *scenario.backgrounds)
        )
        fixtures = [
            visit
            for each in dict.fromkeys(used)
            if each.body
            for visit in fixture_visits(code, each.layers, [each.body])
        ]
        places = (Place(file.path, node["location"]["line"]) for node in scenario.backgrounds)
        yield Case(
            path=file.path,
            line=scenario.node["location"]["line"],
            title=scenario.node["name"],
            groups=[parent["name"] for parent in scenario.parents],
            tags=[tag["name"] for tag in scenario.tags],
            steps=steps,
            effects=tuple(dict.fromkeys(effect for step in steps for effect in step.effects)),
            setups=[*hooks, *map(Setup, places, backgrounds)],
            background=(*in_hooks, *code.run(dict.fromkeys(fixtures))),
            skip=_skip(file, scenario),
            is_empty=not steps,
            is_gherkin=True,
            is_english=file.language.startswith("en"),
            examples=max(1, len(rows)),
        )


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
        if definition and definition.body:
            used.append(definition)
            effects = code.run([definition.body])
        cells = (
            cell["value"]
            for each in node.get("dataTable", {}).get("rows", ())
            for cell in each["cells"]
        )
        place = Place(file.path, node["location"]["line"])
        text = " | ".join((text, *cells))
        steps.append(
            Line(place, text, effects, role == "Outcome", bool(definition), role == "Context")
        )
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
