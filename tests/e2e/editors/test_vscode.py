import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.e2e.editors import sample
from tests.e2e.editors.workbench import WAIT_MS, Workbench, serving
from tests.support.probing import environment, example
from tests.support.project import REPOSITORY, write_files
from tests.support.tools import chromium_path, require_node_modules, require_program

EXTENSION = sample.EDITORS / "vscode"


# VS Code's window now and then misses a click or a key. A rerun is shown in the summary.
pytestmark = pytest.mark.flaky(reruns=2)


def npm_run(script):
    require_node_modules(EXTENSION)
    command = [require_program("npm"), "run", script]
    done = subprocess.run(
        command, cwd=EXTENSION, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def vsix():
    npm_run("package")
    return EXTENSION / "suitewise.vsix"


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def page(browser, tmp_path):
    with browser.new_context(viewport={"width": 1200, "height": 760}) as context:
        page = context.new_page()
        yield page
        page.screenshot(path=tmp_path / "last.png")


@pytest.fixture(scope="module")
def address(vsix, tmp_path_factory):
    with serving(vsix, tmp_path_factory.mktemp("vscode"), "--disable-workspace-trust") as address:
        yield address


def install_in_workspace(suite, name=".venv/bin/suitewise"):
    """A suitewise of the workspace's own. Returns a function that lists the arguments of its runs."""
    runs = suite.parent / f"runs-of-{name.replace('/', '-')}"
    runs.touch()
    script = f'#!/bin/sh\necho "$@" >> "{runs}"\nexec "{shutil.which("suitewise")}" "$@"\n'
    write_files(suite, {name: script})
    (suite / name).chmod(0o755)
    return lambda: runs.read_text().splitlines()


@pytest.mark.parametrize("script", ["typecheck", "lint", "test"])
def test_the_extensions_own_checks(script):
    npm_run(script)


def test_diagnostic_hover_and_suppression_with_a_typed_reason(page, address, suite):
    code, spec = Workbench(page, address, suite), suite / sample.SPEC_NAME
    code.open(spec)
    code.shows(code.status, "2 findings")
    page.locator(".squiggly-error").first.wait_for()

    code.editor.get_by_text("waitForTimeout").hover()
    hover = page.locator(".monaco-hover:visible")
    code.shows(hover, "suitewise(WAIT-001)")
    code.shows(hover, sample.SLEEP_RULE.title)

    code.go_to(sample.SLEEP_LINE, 25)
    code.quick_fix("Suppress WAIT-001 with a reason")
    code.shows(code.prompt, "Suppress WAIT-001 on this line")
    page.keyboard.type(sample.WEAK_REASON)
    code.shows(code.prompt, "has 5 characters")
    page.keyboard.press("Enter")
    page.keyboard.type(f": {sample.REASON}")
    code.shows(code.prompt, "Why does the rule not apply")
    page.keyboard.press("Enter")
    code.shows(code.status, "1 finding")
    assert code.saved(spec) == sample.suppressed(f"{sample.WEAK_REASON}: {sample.REASON}")


def test_a_reason_is_offered_again_when_the_file_changed_meanwhile(page, address, suite):
    code, spec = Workbench(page, address, suite), suite / sample.SPEC_NAME
    code.open(spec)
    code.shows(code.status, "2 findings")
    code.go_to(sample.SLEEP_LINE, 25)
    code.quick_fix("Suppress WAIT-001 with a reason")
    code.shows(code.prompt, "Suppress WAIT-001 on this line")
    page.keyboard.type(sample.REASON)
    code.editor.get_by_text("waitForTimeout").click()
    page.keyboard.press("Control+End")
    page.keyboard.type("// later")
    code.shows(code.editor, "later")
    code.prompt.locator("input").press("Enter")
    code.was_told("it will offer your reason")

    code.go_to(sample.SLEEP_LINE, 25)
    code.quick_fix("Suppress WAIT-001 with a reason")
    expect(code.prompt.locator("input")).to_have_value(sample.REASON)
    page.keyboard.press("Enter")
    code.shows(code.status, "1 finding")
    assert code.saved(spec) == f"{sample.suppressed(sample.REASON)}// later"


def test_the_status_tells_a_file_that_was_not_checked_from_one_with_findings(page, address, suite):
    config = suite / "suitewise.config.json"
    config.write_text('{ "rules": 3 }')
    code = Workbench(page, address, suite)
    code.open(config)
    code.shows(code.status, "suitewise: broken config")
    code.open(suite / sample.SPEC_NAME)
    code.shows(code.status, "suitewise: not checked")
    config.write_text("{}")
    code.shows(code.status, "2 findings")


def test_an_untitled_buffer_is_checked(page, address, suite):
    code = Workbench(page, address, suite)
    code.run("File: New Untitled Text File")
    code.shows(page.locator(".tab.active"), "Untitled")
    code.run("Change Language Mode")
    code.prompt.get_by_placeholder("Select Language Mode").fill("TypeScript")
    code.prompt.locator(".monaco-list-row", has_text="(typescript)").first.click()
    code.editor.click()
    page.keyboard.insert_text((suite / sample.SPEC_NAME).read_text().replace("\n", " "))
    code.shows(code.status, "2 findings")


def test_evidence_appears_by_itself_and_its_replacement_is_a_quick_fix(page, address, tmp_path):
    suite = shutil.copytree(REPOSITORY / "tests/released/evidence", tmp_path / "notes")
    code, helper = Workbench(page, address, suite), suite / "pages/notes.ts"
    code.open(suite / "tests/notes.spec.ts")
    code.shows(code.editor, re.compile(r"inherits\s1\serror"))
    shutil.copytree(suite / "stored", suite / ".suitewise")
    code.shows(code.status, "3 findings")
    code.editor.get_by_text("reload").hover()
    code.shows(page.locator(".monaco-hover:visible"), "Evidence: Reloads while POST /notes")

    code.open(helper)
    code.shows(code.status, "2 findings")
    code.editor.get_by_text("waitForTimeout").click()
    code.quick_fix("proven by a probe")
    code.shows(code.editor, "waitForResponse")
    assert "waitForTimeout" not in code.saved(helper)
    code.open(suite / "tests/notes.spec.ts")
    expect(code.editor).not_to_contain_text("inherits", timeout=WAIT_MS)


def test_a_test_is_probed_in_a_terminal_whatever_its_file_is_called(page, address, suite):
    runs = install_in_workspace(suite)
    spec = (suite / sample.SPEC_NAME).rename(suite / "-it's $HOME `pwd` & é.spec.ts")
    code = Workbench(page, address, suite)
    page.locator(".explorer-folders-view .monaco-list-row", has_text="spec.ts").click()
    code.shows(code.status, "2 findings")
    code.lens.click()
    sample.eventually(lambda: f"probe ./{spec.name}:3" in runs())
    # The probe found the test, and stops only because the sample has no node_modules.
    code.shows(code.terminal, "is not installed for it")

    code.editor.get_by_text("waitForTimeout").click()
    page.keyboard.press("Control+Home")
    page.keyboard.press("Enter")
    code.run("suitewise: Probe This Test")
    code.was_told("Put the cursor in a Playwright test")
    code.editor.get_by_text("waitForTimeout").click()
    code.run("suitewise: Probe This Test")
    sample.eventually(lambda: f"probe ./{spec.name}:4" in runs())
    assert spec.read_text() == f"\n{sample.SPEC}"


def test_a_probe_from_the_lens_ends_in_a_finding(page, address, tmp_path):
    suite = example(tmp_path)
    settings = {"terminal.integrated.env.linux": environment()}
    write_files(suite, {".vscode/settings.json": json.dumps(settings)})
    code = Workbench(page, address, suite)
    code.open(suite / "tests/notes.spec.ts")
    code.lens.nth(2).click()
    expect(code.terminal).to_contain_text("Probed 1 test: 1 finding", timeout=10 * WAIT_MS)
    # The terminal has pushed the line out of sight.
    code.go_to(22, 36)
    code.run("Show or Focus Hover")
    code.shows(page.locator(".monaco-hover:visible"), "Still passes without this fill")


def test_fix_all_on_save_and_restart_from_the_workspaces_environment(page, address, suite):
    runs = install_in_workspace(suite)
    settings = {"editor.codeActionsOnSave": {"source.fixAll.suitewise": "explicit"}}
    write_files(suite, {".vscode/settings.json": json.dumps(settings)})
    code, spec = Workbench(page, address, suite), suite / sample.SPEC_NAME
    code.open(spec)
    code.shows(code.status, "2 findings")
    assert runs().count("lsp") == 1

    code.run("suitewise: Restart Server")
    sample.eventually(lambda: runs().count("lsp") == 2)
    code.shows(code.status, "2 findings")
    assert code.saved(spec) == sample.FIXED


def test_two_folders_and_every_kind_of_file(page, address, suite, tmp_path):
    other = sample.write_suite(tmp_path / "admin")
    config = other / "suitewise.config.json"
    config.write_text('{\n\n  "rules": { "WAIT-001": "off" }, // not yet\n}\n')
    workspace = tmp_path / "both.code-workspace"
    workspace.write_text(json.dumps({"folders": [{"path": "shop"}, {"path": "admin"}]}))
    code = Workbench(page, address, workspace)
    code.open(suite / sample.SPEC_NAME)
    code.shows(code.status, "2 findings")
    code.open(other / sample.SPEC_NAME)
    code.shows(code.status, "1 finding")

    code.run("View: Focus Problems")
    for name, (_, rule_id) in sample.OTHER_FILES.items():
        code.run("View: Close All Editors")
        code.open(suite / name)
        code.shows(page.locator(".markers-panel"), re.compile(rf"{(suite / name).name}.*{rule_id}"))

    code.open(config)
    code.go_to(2, 1)
    page.keyboard.press("Control+Space")
    code.shows(page.locator(".suggest-widget"), "failOn")
    code.shows(page.locator('[id="status.editor.mode"]'), "JSON with Comments")


def test_a_missing_server_is_explained_and_found_once_the_setting_is_mended(page, address, suite):
    write_files(suite, {".vscode/settings.json": '{"suitewise.path": "tools/absent"}'})
    code = Workbench(page, address, suite)
    code.open(suite / sample.SPEC_NAME)
    code.shows(code.status, "not running")
    code.was_told('"tools/absent", names no program', "uv tool install")

    write_files(suite, {".vscode/settings.json": "{}"})
    code.shows(code.status, "2 findings")


def test_a_server_that_fails_to_start_can_be_restarted(page, address, suite):
    install_in_workspace(suite)
    write_files(
        suite, {".venv/bin/suitewise": "#!/bin/sh\necho 'No module named pygls' >&2\nexit 1\n"}
    )
    code = Workbench(page, address, suite)
    code.open(suite / sample.SPEC_NAME)
    code.shows(code.status, "not running")
    code.was_told("does not run (No module named pygls)")
    code.repeat(lambda: code.run("suitewise: Show Log"), until=page.locator(".part.panel"))
    code.shows(page.locator(".part.panel"), "pygls")

    install_in_workspace(suite)
    code.status.click()
    code.open(suite / sample.SPEC_NAME)
    code.shows(code.status, "2 findings")


def test_nothing_of_the_workspace_runs_until_it_is_trusted(page, vsix, suite, tmp_path):
    environment_runs = install_in_workspace(suite)
    named_runs = install_in_workspace(suite, "tools/suitewise")
    write_files(suite, {".vscode/settings.json": '{"suitewise.path": "tools/suitewise"}'})
    with serving(vsix, tmp_path / "vscode") as address:
        code = Workbench(page, address, suite)
        code.open(suite / sample.SPEC_NAME)
        code.shows(page.locator(".statusbar"), "Restricted Mode")
        code.shows(code.status, "2 findings")
        assert (environment_runs(), named_runs()) == ([], [])
        page.keyboard.press("F1")
        code.prompt.locator("input").fill(">suitewise: ")
        code.shows(code.prompt, "Restart Server")
        assert "Probe" not in code.prompt.inner_text() and not code.lens.count()
        page.keyboard.press("Escape")

        code.run("Workspaces: Manage Workspace Trust")
        page.locator(
            ".workspace-trust-editor .monaco-button", has_text=re.compile("^Trust")
        ).first.click()
        sample.eventually(lambda: "lsp" in named_runs())
        code.shows(page.locator(".statusbar-item[aria-label*='shop/tools/suitewise']"), "suitewise")
        code.open(suite / sample.SPEC_NAME)
        code.lens.wait_for()
