"""Evidence from runs in the editor. The evidence is that of the released format."""

import shutil

import pytest

from tests.support.command_line import suitewise
from tests.support.lsp import MARKDOWN, Editor, Refused
from tests.support.project import REPOSITORY

SPEC, PAGE = "tests/notes.spec.ts", "pages/notes.ts"
WATCHING = {**MARKDOWN, "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
REPORT = """<testsuites><testsuite hostname="phone">
<testcase name="keeps" classname="notes.spec.ts"><flakyFailure>
<stackTrace>    at /ci/tests/notes.spec.ts:5:14</stackTrace>
</flakyFailure></testcase></testsuite></testsuites>"""


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(REPOSITORY / "tests/released/evidence", tmp_path / "a suite é")


def with_evidence(project):
    shutil.copytree(project / "stored", project / ".suitewise")


def run_codes(editor, file):
    return [code for code in editor.codes(file) if code.startswith(("RUN", "skipped"))]


@pytest.mark.parametrize("capabilities", [MARKDOWN, WATCHING], ids=["polled", "watched"])
def test_findings_follow_the_evidence_with_no_keystroke(project, capabilities):
    spec, page, probes = project / SPEC, project / PAGE, project / ".suitewise/probes.json"
    (project / "run.xml").write_text(REPORT)

    def becomes(in_spec, in_page):
        if capabilities is WATCHING:
            changes = [{"uri": probes.as_uri(), "type": 2}]
            editor.notify("workspace/didChangeWatchedFiles", {"changes": changes})
        editor.until(lambda: [run_codes(editor, f) for f in (spec, page)] == [in_spec, in_page])

    with Editor(project, capabilities=capabilities) as editor:
        editor.open(spec)
        editor.open(page)
        assert run_codes(editor, spec) == run_codes(editor, page) == []
        assert suitewise("runs", "run.xml", cwd=project).code == 0
        becomes(["RUN-104"], [])
        shutil.copy(project / "stored/probes.json", probes)
        becomes(["RUN-102", "RUN-101", "RUN-104"], ["RUN-103"])
        assert suitewise("runs", "--clear", cwd=project).code == 0
        becomes(["RUN-102", "RUN-101"], ["RUN-103"])
        probes.write_text('{"format": 1, "tests": [')
        becomes(["skipped"], ["skipped"])
        assert "probes.json: this evidence is damaged" in editor.diagnostics(spec)[-1]["message"]
        shutil.rmtree(probes.parent)
        becomes([], [])


def test_findings_lapse_with_an_unsaved_edit_to_a_helper_and_come_back(editor, project):
    with_evidence(project)
    spec, page = project / SPEC, project / PAGE
    editor.open(spec)
    editor.open(page)
    editor.change(page, page.read_text().replace("click()", "dblclick()"))
    editor.until(lambda: run_codes(editor, spec) == [])
    editor.change(page, page.read_text())
    editor.until(lambda: run_codes(editor, spec) == ["RUN-102", "RUN-101", "RUN-104"])


def test_hover_gives_the_evidence(editor, project):
    with_evidence(project)
    editor.open(spec := project / SPEC)
    assert "while POST /notes is still under way" in editor.hover(spec, "re|load")["value"]
    left_out = editor.hover(spec, "sa|ve()")["value"]
    assert f"[notes.ts\\:9]({(project / PAGE).as_uri()}#L9," in left_out
    counts = "**Run reports**: failed 1 of 3 attempts, last on 2026-12-26; 1 run passed only on a"
    assert counts in editor.hover(spec, "toHave|Text")["value"]
    assert editor.hover(spec, "kee|ps")["value"].startswith(counts)


def test_a_proven_replacement_is_the_first_quick_fix_and_is_not_made_on_save(editor, project):
    with_evidence(project)
    editor.open(page := project / PAGE)
    assert editor.actions(page, "waitForTimeout", only=["source.fixAll"]) == {}
    title, action = next(iter(editor.actions(page, "waitForTimeout").items()))
    assert (title, action["isPreferred"]) == (
        "Wait for POST /notes instead (proven by a probe)",
        True,
    )
    mended = editor.apply(action["edit"])
    assert "waitForResponse('/notes')" in mended and "waitForTimeout" not in mended
    assert editor.diagnostics(page) == []


def test_a_plugin_can_list_the_tests_that_a_probe_could_run(editor, project):
    spec = project / SPEC
    text = spec.read_text() + "test.skip('later', () => {});\n"

    def listed(uri):
        return editor.command("suitewise.listTests", {"uri": uri})

    editor.open(spec, "\n" + text)
    editor.open("untitled:1", text)
    editor.open(project / PAGE)
    assert listed(spec.as_uri()) == [{"line": 3, "endLine": 7}]
    assert listed("untitled:1") == listed((project / PAGE).as_uri()) == []
    with pytest.raises(Refused, match="no longer open"):
        listed((project / "playwright.config.ts").as_uri())
