"""The test model: layers, frameworks, ratios and run commands."""

from collections.abc import Iterator
from typing import Any

from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.facts import Role
from suitewise_reports.scan.findings.finding import Finding, first_test, paths
from suitewise_reports.scan.layers import LAYERS
from suitewise_reports.scan.survey import Survey
from suitewise_reports.scan.wording import code

_MATERIAL_INLINE_SHARE = 0.1


def model_findings(survey: Survey, stats: dict[str, Any]) -> Iterator[Finding]:
    yield _layers(survey, stats)
    if survey.components:
        yield _ratios(survey, stats)
    inline = stats["inline_test_loc"]
    if inline and inline >= (inline + stats["test_loc"]) * _MATERIAL_INLINE_SHARE:
        yield _inline_tests(survey, inline)
    if stats["frameworks"]:
        yield _frameworks(survey, stats)
    yield _run_commands(survey)


def layer_counts(stats: dict[str, Any]) -> str:
    layers = stats["layers"]
    return listed(f"{layers[name]['tests']:,} {name}" for name in LAYERS if name in layers)


def _layers(survey: Survey, stats: dict[str, Any]) -> Finding:
    sentences, evidence = [], []
    for name, layer in stats["layers"].items():
        where = f" under {listed(map(code, layer['folders']))}" if "folders" in layer else ""
        amount = counted(layer["tests"], "test") + " in " if "tests" in layer else ""
        framework = f" ({layer['framework']})" if layer.get("framework") else ""
        files_in = counted(layer["files"], "file")
        sentences.append(f"**{name}**: {amount}{files_in}{where}{framework}.")
        if files := [file for file in survey.tests if file.layer == name]:
            largest = max(files, key=lambda file: file.test_count)
            evidence.append((first_test(largest), f"the largest file of the {name} layer"))
    return Finding(
        "test-model/layers",
        "info",
        f"{counted(survey.test_count, 'test')}: {layer_counts(stats)}"
        if survey.tests
        else f"No tests were found{' outside Gherkin features' * bool(survey.steps)}",
        " ".join(sentences) or "No file in a language that the scan reads declares a test.",
        evidence or [(file.site, "main code with no tests") for file in survey.main[:3]],
        attributes={"layers": stats["layers"]},
    )


def _ratios(survey: Survey, stats: dict[str, Any]) -> Finding:
    rows = stats["ratio_by_component"]
    main, tests = stats["main_loc"], stats["test_loc"] + stats["inline_test_loc"]
    largest = survey.components[:5]
    ratios = listed((f"{code(c.name)} {rows[c.name]['ratio_total']:.2f}" for c in largest), 5)
    return Finding(
        "test-model/ratio-by-component",
        "info",
        f"{tests / main:.2f} lines of test for each line of main code",
        f"{counted(tests, 'line')} of test code against {main:,} of main code, in"
        f" {counted(len(survey.components), 'component')}. By component, largest first: {ratios}."
        " Comments, blank lines and the insides of strings are not counted.",
        [
            (max(c.files, key=lambda f: f.main_loc).site, f"the largest file of {code(c.name)}")
            for c in largest
        ],
        attributes={"ratio_by_component": rows},
        refs=["metric:loc"],
        confidence="certain",
    )


def _inline_tests(survey: Survey, lines: int) -> Finding:
    files = sorted((f for f in survey.test_code if f.role is Role.MAIN), key=lambda f: -f.test_loc)
    return Finding(
        "test-model/inline-tests",
        "info",
        f"{counted(sum(file.test_count for file in files), 'test')} inside main files",
        f"Inline test code takes {counted(lines, 'line')} of {counted(len(files), 'main file')}."
        " A tool that goes by path counts these lines as main code; here they count as tests.",
        [(first_test(file), counted(file.test_count, "inline test")) for file in files[:5]],
        attributes={"files": paths(files)},
        confidence="certain",
    )


def _frameworks(survey: Survey, stats: dict[str, Any]) -> Finding:
    names = [name for group in stats["frameworks"].values() for name in group]
    users = {name: [f for f in survey.test_code if name in f.frameworks] for name in names}
    ranked = sorted(users, key=lambda name: -len(users[name]))
    uses = (f"{name} ({counted(len(users[name]), 'file')})" for name in ranked)
    return Finding(
        "test-model/frameworks",
        "info",
        f"Written with {listed(ranked)}",
        f"The test code uses {listed(uses, 20)}.",
        [(first_test(users[name][0]), name) for name in ranked],
        attributes={"frameworks": stats["frameworks"]},
    )


def _run_commands(survey: Survey) -> Finding:
    commands = survey.commands
    labels = {"suite": "The suite", "one test": "One test", "slow tier": "The slow tier"}
    found = {runs: listed(code(str(c)) for c in commands if c.runs == runs) for runs in labels}
    described = " ".join(f"{labels[runs]}: {text}." for runs, text in found.items() if text)
    first = min(commands, key=lambda command: command.runs != "suite", default=None)
    return Finding(
        "test-model/run-commands",
        "info",
        f"Run with {code(str(first))}" if first else "No command that runs tests was found",
        f"{described} These are read from the build files and were not tried."
        if commands
        else "No build file that the scan knows says how to run a test.",
        [(command.site, code(str(command))) for command in commands],
        attributes={"commands": [str(command) for command in commands]},
    )
