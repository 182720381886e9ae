"""Stored evidence shows as RUN findings for exactly as long as it is about today's code."""

import json
import shutil
import subprocess
import sys

import pytest

from suitewise import SuitewiseError, Workspace
from suitewise.fixing import apply_edits
from suitewise.runs.fingerprints import address, call_address
from suitewise.runs.format import save
from suitewise.runs.known_tests import known
from suitewise.runs.probed import ProbedTest, Probes, ProvenSleep, Race, Replacement
from suitewise.runs.stacks import Frame, step_at
from suitewise.runs.store import PROBES
from suitewise.source import Source
from suitewise_rules import RULES
from tests.support.checks import IMPORT, REASON
from tests.support.command_line import CONFIG, suitewise
from tests.support.project import REPOSITORY, git, init_repository, write_files

RUN = ("RUN-101", "RUN-102", "RUN-103")
SPEC = "tests/notes.spec.ts"
PAGE = "pages/notes.ts"
FILES = {
    "package.json": "{}",
    "playwright.config.ts": CONFIG,
    PAGE: """\
import type { Page } from '@playwright/test';
export class Notes {
  button;
  constructor(readonly page: Page) {
    this.button = page.getByRole('button');
  }
  async save() {
    // Sends the note.
    await this.button.click();
    await this.page.waitForTimeout(500);
  }
  async unused() {}
}
""",
    SPEC: f"""{IMPORT}import {{ Notes }} from '../pages/notes';
test('keeps', async ({{ page }}) => {{
  await new Notes(page).save();
  await page.reload();
  await expect(page.getByRole('listitem')).toHaveText('Milk');
}});
""",
}
RESPONSE = Replacement("POST /notes", "this.page.waitForResponse('/notes')", 1, "saved")
ALL = [(PAGE, 10, "RUN-103"), (SPEC, 4, "RUN-102"), (SPEC, 5, "RUN-101")]


def probed(root, files=FILES, config="", untried=0):
    write_files(root, files)
    (test,) = Workspace(root, RULES).document(SPEC).tests
    click, sleep, reload, _ = test.steps
    name = known(test, root / config)
    entry = ProbedTest(name, ("slow",), Race(address(reload), "POST /notes"), address(click))
    path = f"../{PAGE}" if config else PAGE
    proof = ProvenSleep(path, call_address(sleep.site), (name,), RESPONSE, untried)
    save(str(root / config), PROBES, Probes((entry,), (proof,)))
    return root


def findings(root):
    return Workspace(root, RULES, select=RUN).check().findings


def places(root):
    return [(f.path[len(str(root)) + 1 :], f.range.line, f.rule_id) for f in findings(root)]


def edit(root, name, old, new):
    text = (root / name).read_text()
    assert old in text
    (root / name).write_text(text.replace(old, new))


def test_each_result_stands_on_its_line_and_says_what_was_seen(tmp_path):
    assert places(probed(tmp_path)) == ALL
    sleep, hollow, race = findings(tmp_path)
    assert race.message.startswith("Reloads while POST /notes is still under way")
    assert hollow.message.startswith("Still passes without the click in `save`.")
    assert hollow.related[0].path == str(tmp_path / PAGE)
    assert (
        "    const saved = this.page.waitForResponse('/notes');\n    // Sends the note.\n"
        "    await this.button.click();\n    await saved;\n"
    ) in apply_edits(Source(FILES[PAGE].encode()), sleep.fix.edits).decode()


def test_a_config_in_a_folder_of_its_own_keeps_the_evidence_there(tmp_path):
    files = {name: text for name, text in FILES.items() if "config" not in name}
    files["ci/playwright.config.ts"] = CONFIG.replace("use:", "testDir: '../tests', use:")
    assert places(probed(tmp_path, files, "ci")) == ALL


def test_a_sleep_has_no_fix_while_a_test_that_reaches_it_is_untried(tmp_path):
    sleep = findings(probed(tmp_path, untried=2))[0]
    assert sleep.fix is None
    assert "2 more that reach it went untried" in sleep.message


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (SPEC, "'Milk'", "'Tea'"),
        (SPEC, "test('keeps'", "test.beforeEach(({ page }) => page.goto('/'));\ntest('keeps'"),
        (PAGE, ".click()", ".dblclick()"),
        (PAGE, "getByRole('button')", "getByRole('link')"),
    ],
)
def test_results_lapse_when_the_steps_change(tmp_path, name, old, new):
    edit(probed(tmp_path), name, old, new)
    assert places(tmp_path) == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (SPEC, "'", '"'),
        (SPEC, ";\n", "\r\n\r\n"),
        (SPEC, "await page.reload()", "// Again.\n  await page\n    .reload()"),
        (SPEC, "'keeps'", "'keeps a note'"),
        (PAGE, "unused() {}", "unused() { await this.page.goBack(); }"),
    ],
)
def test_results_outlive_other_changes(tmp_path, name, old, new):
    edit(probed(tmp_path), name, old, new)
    assert [rule for *_, rule in places(tmp_path)] == [rule for *_, rule in ALL]


def test_a_test_that_moves_keeps_its_results_and_a_copy_gets_none(tmp_path):
    shutil.copy(probed(tmp_path) / SPEC, tmp_path / "tests/other.spec.ts")
    assert places(tmp_path) == ALL
    (tmp_path / SPEC).unlink()
    assert [place for place in places(tmp_path) if place[0] != PAGE] == [
        ("tests/other.spec.ts", line, rule) for _, line, rule in ALL[1:]
    ]


def test_a_watching_workspace_notices_new_evidence_and_a_changed_test(tmp_path):
    workspace = Workspace(write_files(tmp_path, FILES), RULES, select=RUN, watch=True)
    assert workspace.check_file(PAGE).findings == ()
    probed(tmp_path, {})
    assert workspace.refresh() is None
    assert len(workspace.check_file(PAGE).findings) == 1
    edit(tmp_path, SPEC, "'Milk'", "'Tea'")
    assert str(tmp_path / PAGE) in workspace.refresh()
    assert workspace.check_file(PAGE).findings == ()


def test_the_hook_sees_evidence_that_git_ignores(tmp_path):
    write_files(probed(init_repository(tmp_path)), {"suitewise.config.json": '{"failOn": "info"}'})
    git(tmp_path, "add", "-A")
    assert ".suitewise" not in git(tmp_path, "status", "--short").stdout
    shown = suitewise("hook", cwd=tmp_path)
    assert all(rule in shown.out + shown.err for rule in RUN)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"format": 1, "tests": [{"te', "damaged"),
        ('{"format": 1, "tests": [{"test": 3}]}', "damaged"),
        ("[]", "damaged"),
        ("", "damaged"),
        ('{"format": 2, "tests": 3}', "from a newer suitewise"),
    ],
)
def test_a_file_that_cannot_be_used_gets_one_line_and_is_kept(tmp_path, text, reason):
    write_files(probed(tmp_path), {".suitewise/probes.json": text})
    report = suitewise("check", "--json", cwd=tmp_path).json
    (entry,) = report["skipped"]
    assert entry["path"] == ".suitewise/probes.json" and reason in entry["reason"]
    assert "WAIT-001" in [each["ruleId"] for each in report["findings"]]
    with pytest.raises(SuitewiseError, match=reason):
        Workspace(tmp_path, RULES).project.store.read_for_update(str(tmp_path), PROBES, Probes())


def test_a_directive_is_not_unused_on_a_machine_without_the_evidence(tmp_path):
    directive = f"  // suitewise-disable-next-line RUN-101 -- {REASON}\n  await page.reload"
    edit(write_files(tmp_path, FILES), SPEC, "  await page.reload", directive)
    found = Workspace(tmp_path, RULES).check().findings
    assert [each for each in found if each.rule_id.startswith("SUP")] == []


def test_evidence_does_not_change_the_score(tmp_path):
    before = suitewise("score", "--json", cwd=write_files(tmp_path, FILES)).json
    after = suitewise("score", "--json", cwd=probed(tmp_path)).json
    assert after["dimensions"] == before["dimensions"]


def test_without_evidence_its_readers_are_not_imported(tmp_path):
    script = (
        "import sys; from suitewise import Workspace; from suitewise_rules import RULES;"
        "Workspace('.', RULES).check();"
        "print(*sorted(name for name in sys.modules if name.startswith('suitewise.runs.')))"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=write_files(tmp_path, FILES)
    )
    assert loaded.split() == [b"suitewise.runs.evidence", b"suitewise.runs.store"]


def test_a_runtime_stack_finds_its_step_among_those_of_one_helper(tmp_path):
    twice = FILES[SPEC].replace("await page.reload()", "await new Notes(page).save()")
    (test,) = Workspace(write_files(tmp_path, {**FILES, SPEC: twice}), RULES).document(SPEC).tests
    click = Frame(str(tmp_path / PAGE), 9, 23)
    for line, wanted in ((4, 0), (5, 2)):
        frames = [Frame("/elsewhere.js", 1), click, Frame(str(tmp_path / SPEC), line, 3)]
        assert step_at(test.steps, frames) is test.steps[wanted]
    assert step_at(test.steps, [Frame(str(tmp_path / SPEC), 1)]) is None


def test_the_released_format_still_means_the_same(tmp_path):
    root = shutil.copytree(REPOSITORY / "tests/released/evidence", tmp_path / "notes")
    (root / "stored").rename(root / ".suitewise")
    assert json.loads((root / ".suitewise" / PROBES).read_text())["format"] == 1
    assert places(root) == ALL
