"""The report as a whole: its sums, its sections, its history and its limits."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.audit import (
    CHECK,
    audit,
    case,
    category,
    cited,
    config,
    cucumber,
    signal,
    spec,
    workflow,
)
from tests.support.command_line import suitewise
from tests.support.project import REPOSITORY, git, init_repository, run_cli, write_files

SLEEP = "await page.waitForTimeout(500);"
REASON = "the vendor widget gives no signal"


def settings(**keys):
    return {"suitewise.config.json": json.dumps(keys)}


def markdown(folder):
    return suitewise("audit", "--format", "markdown", cwd=folder).out


def test_the_mean_leaves_out_what_does_not_apply_and_says_so(tmp_path):
    document = audit(tmp_path, spec(case()))
    scores = {each["number"]: each["score"] for each in document["categories"]}
    assert [number for number, score in scores.items() if score is None] == [3, 12, 14]
    assert document["summary"]["overallScore"] == round(sum(filter(None, scores.values())) / 15, 1)
    assert "(mean of 15 categories; 3 n/a; 6 provisional)" in markdown(tmp_path)


def test_markdown_has_the_sections_in_order_and_a_finding_for_each_low_score(tmp_path):
    document = audit(tmp_path, spec(case("a", SLEEP, CHECK)))
    text = markdown(tmp_path)
    assert re.findall(r"^##? (.*)", text, re.M) == [
        *("Automation Rubric Report", "Summary", "Scorecard", "Findings", "Skipped / Dead Tests"),
        *("Priority Action Plan", "Path to World-Class", "Not Measured", "Open Questions"),
    ]
    assert len(re.findall(r"^\| \d+ \| ", text, re.M)) == 18
    low = [each["name"] for each in document["categories"] if (each["score"] or 5) < 4]
    assert re.findall(r"^### (.*) — \d/5 [🔴🟡]$", text, re.M) == low
    for label in ("Finding", "Impact", "Recommendation"):
        assert text.count(f"**{label}:**") == len(low)
    assert "**Auditor:** suitewise " in text and "`tests/a.spec.ts:3`" in text
    assert 3 <= len(re.findall(r"\.(?: [A-Z]|$)", document["closing"])) <= 5


def test_the_plan_goes_by_impact_for_the_effort_and_joins_categories(tmp_path):
    document = audit(tmp_path, spec(case()) | config())
    plan = document["actionPlan"]
    worth = [step["impact"] / " SML".index(step["effort"]) for step in plan]
    assert worth == sorted(worth, reverse=True)
    assert (plan[0]["categories"], plan[0]["impact"]) == ([9, 18], 3 * 3**2 + 2 * 4**2)
    assert document["summary"]["topPriority"] == plan[0]["title"]


def test_an_override_replaces_the_score_and_is_shown_beside_what_was_measured(tmp_path):
    overrides = {"7": {"score": 4, "reason": "the product | runs on kiosks only"}}
    document = audit(tmp_path, spec(case()) | settings(audit={"overrides": overrides}))
    found = category(document, 7)
    assert (found["score"], found["measuredScore"], found["provisional"]) == (4, 1, False)
    assert all(7 not in step["categories"] for step in document["actionPlan"])
    assert r"(measured: 1): the product \| runs on kiosks only" in markdown(tmp_path)


def test_a_suppression_is_listed_and_not_counted(tmp_path):
    directive = f"suitewise-disable-next-line WAIT-001 -- {REASON}"
    in_spec = audit(tmp_path / "spec", spec(case("a", f"// {directive}", SLEEP, CHECK)))
    feature = f"Scenario: A\n  # {directive}\n  When I wait 5 seconds\n"
    for document in (in_spec, audit(tmp_path / "feature", cucumber(feature))):
        assert cited(document, "sleeps") == []
        assert [(each["line"], each["reason"]) for each in document["suppressed"]] == [(4, REASON)]


def test_turning_a_rule_off_does_not_raise_the_score(tmp_path):
    document = audit(tmp_path, spec(case("a", SLEEP, CHECK)) | settings(rules={"WAIT-001": "off"}))
    assert cited(document, "sleeps") == ["tests/a.spec.ts:3"]
    assert "Off in the config, but counted all the same: WAIT-001." in markdown(tmp_path)


SKIPS = spec(
    "// The basket is being rebuilt: SHOP-41\n",
    case("a", head="test.skip"),
    case("b", "test.fixme(true, 'crashes the tab');", CHECK),
    "test.describe.skip('old', () => {\n",
    case("c"),
    "});\n",
)


def test_skips_have_reason_ticket_and_days(tmp_path):
    write_files(init_repository(tmp_path), SKIPS)
    git(tmp_path, "add", ".")
    when = (datetime.now(UTC) - timedelta(days=40, hours=1)).isoformat()
    git(tmp_path, "commit", "-m", "Add tests", "--date", when)
    document = audit(tmp_path, spec(case("d", head="test.skip"), name="tests/new.spec.ts"))
    assert [
        (t["title"], t["reason"], t["ticket"], t["daysSkipped"]) for t in document["deadTests"]
    ] == [
        ("a", "The basket is being rebuilt: SHOP-41", "SHOP-41", 40),
        ("b", "crashes the tab", None, 40),
        ("c", None, None, 40),
        ("d", None, None, None),
    ]
    assert "| d | tests/new.spec.ts:2 | none given | none | not committed |" in markdown(tmp_path)


def test_without_history_the_days_are_unknown(tmp_path):
    assert audit(tmp_path, SKIPS)["history"] == "none"
    assert "There is no git history" in suitewise("audit", cwd=tmp_path).out


@pytest.mark.parametrize("from_inside", [False, True])
def test_a_sub_folder_finds_what_lies_above_it_and_counts_only_what_it_runs(tmp_path, from_inside):
    helpers = f"""import type {{ Page }} from '@playwright/test';
export async function used(page: Page) {{ {SLEEP} }}
export async function unused(page: Page) {{ {SLEEP} }}
"""
    files = spec(
        "import { used } from '../../help';\n",
        case("a", "await used(page);", CHECK),
        name="e2e/cart/a.spec.ts",
    )
    files |= spec(case("b", SLEEP, CHECK), name="e2e/b.spec.ts") | {"help.ts": helpers}
    write_files(init_repository(tmp_path), files | config() | workflow("run: npx playwright test"))
    where, up = (
        ((".", tmp_path / "e2e/cart"), "../../") if from_inside else (("e2e/cart", tmp_path), "")
    )
    document = suitewise("audit", "--json", where[0], cwd=where[1]).json
    assert document["tests"] == 1
    assert cited(document, "sleeps") == [f"{up}help.ts:2"]
    assert document["filesReviewed"]["configs"] == [f"{up}playwright.config.ts"]
    assert signal(document, "runs-in-ci")["score"] == 5


def test_a_users_text_stays_text_and_no_secret_is_shown(tmp_path):
    title = "a | <b>*x*</b> [y](z) \x1b[2J with Tr0ub4dor3"
    feature = f"""# password=Sw0rdfish
@skip
Scenario: {title}
  Given I enter the password "Tr0ub4dor3"
Scenario: B
  Given I log in as "ann" with "letmein" and SKU "12345"
  And the password "letmein"
"""
    audit(tmp_path, cucumber(feature))
    outputs = [
        suitewise("audit", "--format", each, "--html", "a.html", cwd=tmp_path).out
        for each in ("text", "markdown", "json")
    ]
    outputs += [
        (tmp_path / "a.html").read_text(),
        suitewise("preflight", "features/shop.feature", cwd=tmp_path).out,
    ]
    for output in outputs:
        assert not re.search("Tr0ub4dor3|Sw0rdfish|letmein|\x1b", output)
    assert r"| a \| \<b\>\*x\*\</b\> \[y\](z) " in outputs[1]


@pytest.mark.parametrize(
    "files", [{}, {"test_app.py": "def test_a(): pass"}, {"a.test.js": "it('a', () => {});"}]
)
def test_no_tests_is_one_line(tmp_path, files):
    failure = suitewise("audit", cwd=write_files(tmp_path, files)).failure
    assert failure.startswith(".: no Playwright, WebdriverIO or Gherkin test was found")


def test_a_file_that_cannot_be_read_makes_the_report_incomplete(tmp_path):
    files = cucumber("Scenario: A\n  Given x\n") | {
        "features/bad.feature": "Feature: B\nScenario: C\n  Given x\nnonsense\n"
    }
    document = audit(tmp_path, files)
    assert document["skipped"] == [
        {"path": "features/bad.feature", "reason": "not valid Gherkin on line 4"}
    ]
    assert "**Incomplete:**" in markdown(tmp_path)


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("latin-1", "\r")]
)
def test_odd_files_give_the_same_report(tmp_path, encoding, newline):
    files = cucumber(
        "@skip\nScenario: Café\n  Given x\nScenario: B\n  When I wait 5 seconds\n"
    ) | workflow("run: npx wdio")
    odd = {name: text.replace("\n", newline).encode(encoding) for name, text in files.items()}
    assert audit(tmp_path / "odd/suite", odd) == audit(tmp_path / "plain/suite", files)


def test_the_documented_thresholds_are_those_of_the_code():
    script = REPOSITORY / "scripts/generate_audit_thresholds.py"
    done = subprocess.run([sys.executable, script, "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_an_audit_is_the_same_on_any_number_of_cores(tmp_path):
    files = {}
    for number in range(3):
        files[f"support/open{number}.ts"] = (
            "import type { Page } from '@playwright/test';\n"
            "export async function open(page: Page) {\n"
            "  await page.goto('/');\n  await page.waitForTimeout(500);\n}\n"
        )
    for number in range(80):
        imports = f"import {{ open }} from '../support/open{number // 30}';\n"
        opens = case(f"opens {number}", "await open(page);", CHECK)
        files |= spec(imports, opens, name=f"tests/{number:02}.spec.ts")
    write_files(tmp_path, {"package.json": "{}", **files})
    alone, shared = (
        json.loads(run_cli("audit", "--json", "--jobs", jobs, "tests", cwd=tmp_path).stdout)
        for jobs in "12"
    )
    assert alone == shared
    assert cited(shared, "sleeps") == [f"support/open{number}.ts:4" for number in range(3)]
