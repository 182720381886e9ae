"""Shows that Playwright really refuses or leaves out the declarations that the rules flag."""

import pytest

from suitewise import Workspace
from suitewise_rules import RULES
from tests.support.checks import IMPORT
from tests.support.playwright import run_of
from tests.support.project import write_files

TEST = "test('sorts', () => {});"
FAILING_STEP = """test('t', async () => {{
  await test.step{}('pays', () => expect('due').toBe('paid'));
}});"""
HOOK = "test.beforeEach(() => { isReady = true; });"
PAUSE = "await new Promise((done) => setTimeout(done));"


def prepared(*lines):
    check = "test('t', () => { expect(isReady, 'the hook has run').toBe(true); });"
    return f"let isReady; test.describe('d', async () => {{ {check} {' '.join(lines)} }});"


def outcome(folder, rule_id, code):
    """The rule's findings, whether the run is green, and all that it says."""
    write_files(
        folder, {"a.spec.ts": f"{IMPORT}{code}\n", "playwright.config.ts": "export default {};"}
    )
    findings = Workspace(folder, RULES, select=[rule_id]).check().findings
    done = run_of(folder)
    return len(findings), done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("rule_id", "bad", "good", "error"),
    [
        (
            "HLT-105",
            f"{TEST} test.describe(() => {{ {TEST} }});",
            f"{TEST} test.describe('on a phone', () => {{ {TEST} }});",
            "duplicate test title",
        ),
        (
            "HLT-105",
            f"for (const key of ['name', 'date']) {TEST}",
            "for (const key of ['name', 'date']) test(`sorts by ${key}`, () => {});",
            "duplicate test title",
        ),
        ("HLT-106", prepared(PAUSE, HOOK), prepared(HOOK), "did not expect test.beforeEach()"),
    ],
    ids=["untitled-describe", "fixed-title-in-a-loop", "late-hook"],
)
def test_only_the_flagged_form_breaks_the_run(tmp_path, rule_id, bad, good, error):
    findings, is_green, said = outcome(tmp_path / "bad", rule_id, bad)
    assert (findings, is_green) == (1, False)
    assert error in said
    assert outcome(tmp_path / "good", rule_id, good)[:2] == (0, True)


def test_a_skipped_step_hides_its_failure(tmp_path):
    assert outcome(tmp_path / "bad", "HLT-102", FAILING_STEP.format(".skip"))[:2] == (1, True)
    assert outcome(tmp_path / "good", "HLT-102", FAILING_STEP.format(""))[:2] == (0, False)
