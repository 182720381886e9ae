import json

from suitewise_rules import RULES
from tests.support.mcp import call, mcp_client
from tests.support.project import run_cli, write_files
from tests.support.small_suite import REASON, SLEEP, SMALL_SUITE, spec

FORBIDDEN_KEYS = {"ok", "approved", "ready", "safe", "passed", "fix", "edits", "replacement"}
CAVEATS = ("openQuestions", "notMeasured", "disclaimer")
SLEEPS = spec(SLEEP, f"// suitewise-disable-next-line WAIT-001 -- {REASON}", SLEEP)


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


async def test_no_schema_has_a_verdict_and_each_has_the_caveats(project):
    async with mcp_client(project) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert tools.keys() >= {"scan", "review_snippet", "preflight", "explain_rule", "list_rules"}
    for tool in tools.values():
        assert not keys_in([tool.input_schema, tool.output_schema]) & FORBIDDEN_KEYS
        assert set(CAVEATS) <= set(tool.output_schema["required"])
        assert tool.annotations.read_only_hint
    for name in ("scan", "review_snippet"):
        assert {"findings", "suppressed"} <= set(tools[name].output_schema["required"])
    assert tools["review_snippet"].input_schema["required"] == ["code"]


async def test_each_tool_answers_with_caveats_and_no_verdict(project):
    write_files(project, {"tests/pay.spec.ts": SLEEPS})
    async with mcp_client(cwd=project) as client:
        results = scan, review, explained, every, waits = [
            await call(client, "scan"),
            await call(client, "review_snippet", code=SLEEPS),
            await call(client, "explain_rule", ruleId="wait-001"),
            await call(client, "list_rules"),
            await call(client, "list_rules", dimension="wait-discipline"),
        ]
    for result in results:
        assert all(result[key] for key in CAVEATS)
        assert not keys_in(result) & FORBIDDEN_KEYS
    assert scan == json.loads(run_cli("score", "--json", cwd=project).stdout)
    for result in (scan, review):
        assert [(one["ruleId"], one["line"]) for one in result["findings"]] == [("WAIT-001", 4)]
        assert [(one["line"], one["reason"]) for one in result["suppressed"]] == [(6, REASON)]
    assert explained["ruleId"] == "WAIT-001" and "waitForTimeout" in explained["bad"]
    assert [rule["ruleId"] for rule in every["rules"]] == [rule.id for rule in RULES]
    assert waits["rules"] == [rule for rule in every["rules"] if rule["ruleId"].startswith("WAIT")]


async def test_bad_input_is_refused_in_one_line_and_the_server_goes_on(project, tmp_path):
    second = write_files(tmp_path / "second", SMALL_SUITE | {"tests/pay.spec.ts": SLEEPS})
    write_files(tmp_path, {"outside/a.spec.ts": SLEEPS, "second/bad/suitewise.config.json": "{"})
    (project / "empty").mkdir()
    refusals = [
        ("scan", {"path": "../outside"}, "outside the folders"),
        ("scan", {"path": "missing"}, "no such file or folder"),
        ("scan", {"path": "empty"}, "no Playwright suite code"),
        ("review_snippet", {"code": " \n"}, "empty"),
        (
            "review_snippet",
            {"code": SLEEP, "path": "../second/bad/a.spec.ts"},
            "suitewise.config.json",
        ),
        ("explain_rule", {"ruleId": "WAIT-01"}, 'did you mean "WAIT-001"'),
        ("list_rules", {"dimension": "wait"}, "one of: wait-discipline"),
        ("review_snippet", {}, "bad arguments for review_snippet: code: Field required"),
        ("scan", {"path": 3}, "path: Input should be a valid string"),
        ("approve", {}, "Unknown tool: approve"),
    ]
    async with mcp_client(project, second) as client:
        for tool, arguments, said in refusals:
            result = await call(client, tool, **arguments)
            assert said in result["error"] and "\n" not in result["error"]
            assert all(result[key] for key in CAVEATS)
        [found] = (await call(client, "scan", path=str(second / "tests")))["findings"]
        assert found["path"] == "../second/tests/pay.spec.ts"


def test_a_root_that_is_no_folder(tmp_path):
    done = run_cli("mcp", "missing", cwd=tmp_path, stdin="")
    assert (done.returncode, done.stderr) == (2, "suitewise: missing: no such folder\n")
