"""A custom rule is a rule like any other, also where its config lies in a folder below."""

import json

import pytest

from tests.support.command_line import spec, suitewise
from tests.support.commits import Repo, suite
from tests.support.lsp import Editor
from tests.support.mcp import call, mcp_client
from tests.support.sarif import only_run

RULE = {
    "id": "SHOP-001",
    "call": "Page.getByTitle",
    "severity": "error",
    "message": "Locate by role: [b]titles[/b] are <hidden>.",
    "good": "page.getByRole('link')",
}
SPEC = "e2e/a.spec.ts"
FAULT = "await page.getByTitle('a').click();"
REASON = "the map widget has only titles"


@pytest.fixture
def root(tmp_path):
    config = json.dumps({"customRules": [RULE]})
    suite(
        tmp_path, {"e2e/suitewise.config.json": config, SPEC: spec(FAULT), "b.spec.ts": spec(FAULT)}
    )
    return tmp_path


def ids(outcome):
    return [(each["ruleId"], each["path"]) for each in outcome.json["findings"]]


@pytest.mark.parametrize("flags", [(), ("--select", "shop-001"), ("--select", "SHOP")])
def test_check(root, flags):
    done = suitewise("check", "--json", *flags, cwd=root)
    assert (done.code, ids(done)) == (1, [("SHOP-001", SPEC)])
    assert done.json["findings"][0]["message"] == RULE["message"]


def test_it_can_be_left_out_and_its_id_is_suggested(root):
    assert suitewise("check", "--ignore", "SHOP-001", cwd=root).code == 0
    assert 'mean "SHOP-001"' in suitewise("check", "--select", "SHOP-01", cwd=root).failure
    (root / "other").mkdir()
    assert suitewise("check", "../e2e", "--select", "SHOP-001", cwd=root / "other").code == 1


def test_explain_rules_and_sarif(root):
    explained = suitewise("explain", "shop-001", cwd=root).out
    assert RULE["good"] in explained and "Locate by role" in explained and "Bad:" not in explained
    assert "SHOP-001" in suitewise("rules", cwd=root / "e2e").out
    run = only_run(suitewise("check", "--format", "sarif", cwd=root).json)
    (result,) = run["results"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "SHOP-001"


def test_a_directive_holds_only_under_the_config_that_defines_the_rule(root):
    code = spec(f"// suitewise-disable-next-line SHOP-001 -- {REASON}", FAULT)
    Repo(root, create=False).write({SPEC: code, "b.spec.ts": code})
    assert ids(suitewise("check", "--json", cwd=root)) == [("SUP-101", "b.spec.ts")]
    assert REASON in suitewise("suppressions", "e2e", "--json", cwd=root).out


def test_the_hook_and_since_count_only_new_findings(root):
    repo = Repo(root, create=False)
    repo.stage({SPEC: spec(FAULT, FAULT.replace("'a'", "'b'"))})
    assert repo.blockers() == [f"SHOP-001 {SPEC}:5"]
    since = suitewise("check", "--json", "--since", "HEAD", "--select", "SHOP", cwd=root)
    assert ids(since) == [("SHOP-001", SPEC)]


def test_the_editor_explains_completes_and_suppresses_it(root):
    file = root / SPEC
    with Editor(root) as editor:
        editor.open(file, spec("// suitewise-disable-line SH", FAULT))
        items = editor.ask("completion", file, position=editor.position(file, "line SH|"))
        assert "SHOP-001" in [item["label"] for item in items]
        editor.change(file, spec(FAULT))
        assert [each["code"] for each in editor.diagnostics(file)] == ["SHOP-001"]
        shown = editor.hover(file, "getByTitle")["value"]
        assert RULE["good"] in shown and "Locate by role" in shown and "<hidden>" not in shown
        target = {"uri": file.as_uri(), "line": 3, "ruleId": "SHOP-001", "reason": REASON}
        editor.command("suitewise.suppress", target)
        assert editor.diagnostics(file) == []
        assert "Suppressed here: 1 finding" in editor.hover(file, "disable-next")["value"]


async def test_mcp(root):
    async with mcp_client(root) as client:
        for filters in ({"rules": ["SHOP"]}, {"severity": "error"}):
            scan = await call(client, "scan", **filters)
            assert scan["totals"]["byRule"] == {"SHOP-001": 1}
        review = await call(client, "review_snippet", code=FAULT, path="e2e/new.spec.ts")
        assert [each["ruleId"] for each in review["findings"]] == ["SHOP-001"]
        assert (await call(client, "explain_rule", ruleId="SHOP-001"))["good"] == RULE["good"]
        listed = await call(client, "list_rules", dimension="custom")
        assert [each["ruleId"] for each in listed["rules"]] == ["SHOP-001"]
