"""What users can rely on, observed from the installed suitewise as one fact a line.

To record a release, run `python -m tests.released.surface` with the Python of that release's
checkout. It only adds lines to `facts/`, so the promises of earlier releases stay.
"""

import argparse
import asyncio
import inspect
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from unittest import mock

import yaml

import suitewise as package
from suitewise_rules import RULES
from tests.support.command_line import suitewise
from tests.support.lsp import Editor
from tests.support.mcp import call, mcp_client

FACTS = Path(__file__).with_name("facts")

JSON_COMMANDS = (
    "check --json",
    "check --format sarif",
    "score --json",
    "rules --json",
    "suppressions --json",
    "quality report --json",
    "audit --json",
    "preflight --json e2e/cart.spec.ts",
    "scan --json",
)
EXIT_COMMANDS = (
    "--version",
    "-V",
    "no-such-command",
    "check --no-such-flag",
    "check no-such-file",
    "check src",
    "check --diff",
    "check --since HEAD",
    "check e2e/legacy --select WAIT-001",
    "check e2e/legacy --select WAIT-001 --fail-on info",
    "check e2e/cart.spec.ts --select WAIT-001",
    "check e2e/cart.spec.ts --select WAIT-001 --fail-on error",
    "score",
    "score --min-score 0",
    "hook",
    "hook e2e/cart.spec.ts",
    "explain WAIT-001",
    "explain WAIT-999",
    "quality score 4 4 4 3",
    "quality score 4 4 4 6",
    "quality compare 4,4,4,3 4,4,4,3",
    "quality compare 4,4,4,3 1,4,4,3",
)
MCP_CALLS = (
    ("scan", {}),
    ("review_snippet", {"code": "await page.waitForTimeout(500);"}),
    ("preflight", {"path": "e2e/cart.spec.ts"}),
    ("explain_rule", {"ruleId": "WAIT-001"}),
    ("explain_rule", {"ruleId": "WAIT-999"}),
    ("list_rules", {}),
)
# The rules that show what the stored files mean. Others may come and go there as they improve.
WATCHED_RULES = r"WAIT-(001|003|103)|LOC-001|ASR-001|CI-004|CI-102|SUP-|QLT-"


def committed_project(folder):
    """The stored project in a new repository, with a skipped file and a changed graded test."""
    project = shutil.copytree(Path(__file__).with_name("project"), folder / "shop")
    (project / "e2e/broken.spec.ts").write_text("import { test } from '@playwright/test';\ntest((")
    commit = ("-c", "user.name=Ada", "-c", "user.email=ada@example.com", "commit", "-m", "Start")
    for arguments in (("init",), ("add", "."), commit):
        subprocess.run(["git", *arguments], cwd=project, check=True, capture_output=True)
    graded = project / "e2e/graded.spec.ts"
    graded.write_text(graded.read_text().replace("'Undo'", "'Undo removal'"))
    return project


def commands(project):
    listing = suitewise("--help", cwd=project).out.partition("commands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"(?m)^  (\w+)", listing):
        with mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as helped:
            suitewise(name, "--help", cwd=project)
        yield from _arguments(name, helped.call_args.args[0])


def _arguments(command, parser):
    yield command
    positions = (action for action in parser._actions if not action.option_strings)
    for number, action in enumerate(positions, 1):
        if isinstance(action.choices, dict):
            for name, inner in action.choices.items():
                yield from _arguments(f"{command} {name}", inner)
        else:
            yield f"{command} argument {number}"
            if action.nargs in ("?", "*"):
                yield f"{command} argument {number} is optional"
            if action.nargs in ("+", "*"):
                yield f"{command} argument {number} repeats"
    for action in parser._actions:
        for flag in action.option_strings:
            for value in action.choices or ["" if action.nargs == 0 else "VALUE"]:
                yield f"{command} {flag} {value}".strip()


def exit_codes(project):
    for command in EXIT_COMMANDS:
        yield f"{command}: {suitewise(*command.split(), cwd=project).code}"


def json_keys(project):
    for command in JSON_COMMANDS:
        outcome = suitewise(*command.split(), cwd=project)
        name = re.sub(r" --json.*| --format", "", command)
        yield f"{name} exits {outcome.code}"
        yield from _keys(f"{name} ", outcome.json)


def _keys(path, value):
    """A key that is null here promises only to be there, as `any`."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(f"{path}[]", inner)
    kinds = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "any"}
    yield f"{path}: {kinds.get(type(value), 'number')}"


def ids(project):
    for rule in suitewise("rules", "--json", cwd=project).json["rules"]:
        yield f"rule {rule['ruleId']} {rule['dimension']}, in qaiq: {rule['qaiqSeverity'] or 'off'}"
    manifest = Path(package.__file__).parents[2] / ".pre-commit-hooks.yaml"
    for hook in yaml.safe_load(manifest.read_text()):
        yield from (f"hook {hook['id']} at {stage}" for stage in hook["stages"])


def language_server(project):
    with Editor(project, options={"promptForReason": True}) as editor:
        offered = editor.capabilities
        yield from (f"capability {name}" for name in offered if name.endswith("Provider"))
        yield from (f"command {name}" for name in offered["executeCommandProvider"]["commands"])
        yield from (f"action {kind}" for kind in offered["codeActionProvider"]["codeActionKinds"])
        yield from _keys("checkReason ", editor.command("suitewise.checkReason", {"reason": "no"}))
        file = project / "e2e/cart.spec.ts"
        yield from (f"diagnostic source {one['source']}" for one in editor.open(file))
        for action in editor.actions(file, "waitForTimeout").values():
            if prompt := action.get("command"):
                yield from _keys(f"{prompt['command']} ", prompt["arguments"])
                argument = prompt["arguments"][0]
        editor.command("suitewise.suppress", {**argument, "reason": "the widget gives no signal"})
        editor.until(lambda: editor.told("workspace/applyEdit"))
        yield "suitewise.suppress takes that argument with a reason, and applies an edit"


def mcp_tools(project):
    async def observe():
        facts = []
        async with mcp_client(project) as client:
            for tool in (await client.list_tools()).tools:
                facts.append(f"{tool.name} requires {tool.input_schema.get('required', [])}")
                facts += (f"{tool.name} takes {name}" for name in tool.input_schema["properties"])
            for name, arguments in MCP_CALLS:
                facts += _keys(f"{name} gives ", await call(client, name, **arguments))
        return facts

    return asyncio.run(observe())


def python_names(project):
    yield from (f"suitewise.{name}" for name in package.__all__ if hasattr(package, name))
    yield from (f"Severity.{level.name} = {level.value}" for level in package.Severity)
    for function in (package.Workspace, package.Workspace.check):
        parameters = inspect.signature(function).parameters.values()
        for number, one in enumerate(one for one in parameters if one.name != "self"):
            yield f"{function.__qualname__}({one.name}=)"
            if one.kind is one.POSITIONAL_OR_KEYWORD:
                yield f"{function.__qualname__}({one.name}) at {number}"
            if one.default is not one.empty:
                yield f"{function.__qualname__}({one.name}) is optional"
    report = package.Workspace(project, RULES).check()
    values = {
        "report": report,
        "finding": report.findings[0],
        "finding.range": report.findings[0].range,
        "suppressed": report.suppressed[0],
        "skipped": report.skipped[0],
    }
    for name, value in values.items():
        public = (key for key in dir(value) if key[0] != "_" and not hasattr(tuple, key))
        yield from (f"{name}.{key}" for key in public)


def stored_files(project):
    """What the config, the suppressions and the `quality` fields mean."""

    def document(*arguments):
        return suitewise(*arguments, "--json", cwd=project).json

    checked = document("check")
    yield f"skipped: {[entry['path'] for entry in checked['skipped']]}"
    # One fact a file, so that a finding which the config turns off cannot come back unseen.
    for file in sorted(project.rglob("*")):
        path = file.relative_to(project).as_posix()
        if file.is_file() and not path.startswith((".git/", "e2e/broken")):
            found = sorted(
                f"{one['ruleId']} {one['severity']} at {one['line']}"
                for one in checked["findings"]
                if one["path"] == path and re.match(WATCHED_RULES, one["ruleId"])
            )
            yield f"findings {path}: {', '.join(found) or 'none'}"
    for one in checked["suppressed"]:
        yield f"suppressed {one['path']}:{one['line']} {one['ruleId']}: {one['reason']}"
    for one in document("suppressions")["suppressions"]:
        extent = "file" if one["wholeFile"] else "line"
        yield f"directive {one['path']}:{one['line']} {one['ruleIds']} {extent} {one['status']}"
    keys = ("state", "impact", "coverage", "criticality", "diagnostic", "score", "note")
    for one in document("quality", "report")["tests"]:
        if "graded" in one["path"] or one["line"] is None:
            yield f"quality {one['scenario']}: {json.dumps([one[key] for key in keys])}"
    for one in document("audit")["categories"]:
        if one["override"]:
            yield f"audit category {one['number']}: {one['score']}, {one['override']['reason']}"
    older = shutil.copytree(project, project.with_name("older"))
    (older / "suitewise.config.json").rename(older / "qaiq.config.json")
    is_same = suitewise("check", "--json", cwd=older).json["findings"] == checked["findings"]
    yield f"qaiq.config.json means the same: {is_same}"


PARTS = (
    commands,
    exit_codes,
    json_keys,
    ids,
    language_server,
    mcp_tools,
    python_names,
    stored_files,
)


def recorded(part):
    file = FACTS / f"{part.__name__}.txt"
    return set(file.read_text("utf-8").splitlines()) if file.exists() else set()


def record():
    FACTS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        project = committed_project(Path(folder).resolve())
        for part in PARTS:
            lines = (f"{fact}\n" for fact in sorted(recorded(part) | set(part(project))))
            (FACTS / f"{part.__name__}.txt").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    record()
