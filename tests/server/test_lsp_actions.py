import pytest

from tests.support.lsp import Editor, Refused
from tests.support.small_suite import REASON, SLEEP, spec

SUPPRESS = "Suppress WAIT-001 with a reason"
SUPPRESS_FILE = "Suppress WAIT-001 in this file with a reason"
FIX_ALL = "source.fixAll.suitewise"
DROPPED = "expect(page.getByText('é🙂')).toBeVisible();"


@pytest.fixture
def file(project):
    return project / "tests/pay.spec.ts"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_plain_quick_fix_leaves_the_reason_to_the_user(editor, file, newline):
    editor.open(file, spec(SLEEP).replace("\n", newline))
    actions = editor.actions(file, "waitFor")
    assert list(actions) == [SUPPRESS, SUPPRESS_FILE]
    assert actions[SUPPRESS]["diagnostics"] == editor.diagnostics(file)
    text = editor.apply(actions[SUPPRESS]["edit"])
    assert text == spec("// suitewise-disable-next-line WAIT-001 -- ", SLEEP).replace("\n", newline)
    assert [one["code"] for one in editor.diagnostics(file)] == ["SUP-001", "WAIT-001"]
    assert not any("Suppress" in title for title in editor.actions(file, "suitewise-disable"))
    assert editor.change(file, text.replace("-- ", f"-- {REASON}")) == []


def test_the_file_wide_fix_goes_after_a_byte_order_mark(editor, file):
    editor.open(file, "\ufeff" + spec(SLEEP, SLEEP))
    text = editor.apply(editor.actions(file, "waitFor")[SUPPRESS_FILE]["edit"])
    assert text.startswith("\ufeff// suitewise-disable-file WAIT-001 -- \n")
    assert editor.change(file, text.replace("-- ", f"-- {REASON}")) == []


def test_a_pipeline_gets_a_comment_of_its_own_kind(editor, project):
    file = project / ".github/workflows/e2e.yml"
    editor.open(file, "jobs:\n  e2e:\n    container: mcr.microsoft.com/playwright\n", "yaml")
    text = editor.apply(editor.actions(file, "mcr")["Suppress CI-004 with a reason"]["edit"])
    assert "\n    # suitewise-disable-next-line CI-004 -- \n    container" in text


def test_a_prompting_client_gets_a_command_and_then_a_versioned_edit(project, file):
    capabilities = {"workspace": {"workspaceEdit": {"documentChanges": True}}}
    with Editor(project, capabilities=capabilities, options={"promptForReason": True}) as editor:
        served = editor.capabilities["executeCommandProvider"]["commands"]
        assert served == ["suitewise.suppress", "suitewise.checkReason", "suitewise.listTests"]
        editor.open(file, spec(SLEEP, "await page.waitForTimeout(9);"))
        actions = editor.actions(file, "waitFor")
        target = {"uri": file.as_uri(), "line": 3, "ruleId": "WAIT-001"}
        assert "edit" not in actions[SUPPRESS]
        assert actions[SUPPRESS]["command"]["command"] == "suitewise.promptForReason"
        assert actions[SUPPRESS]["command"]["arguments"] == [target]
        assert actions[SUPPRESS_FILE]["command"]["arguments"] == [target | {"wholeFile": True}]

        editor.command("suitewise.suppress", target | {"reason": REASON})
        assert (
            f"\n  // suitewise-disable-next-line WAIT-001 -- {REASON}\n"
            in editor.texts[file.as_uri()]
        )
        assert len(editor.diagnostics(file)) == 1
        editor.command("suitewise.suppress", target | {"reason": REASON, "wholeFile": True})
        assert editor.diagnostics(file) == []
        assert "documentChanges" in editor.told("workspace/applyEdit")[0]["edit"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"reason": "flaky"}, "15 characters"),
        ({"reason": None}, "`reason` is a string"),
        ({"line": "3"}, "`line` is an integer"),
        ({"line": 400}, "no WAIT-001 finding on line 401"),
        ({"line": -1}, "no WAIT-001 finding"),
        ({"ruleId": "WAIT-01"}, 'did you mean "WAIT-001"'),
        ({"ruleId": "SUP-001"}, "cannot be suppressed"),
        ({"uri": "file:///nowhere.spec.ts"}, "no longer open"),
    ],
)
def test_suppress_refuses_and_says_why(editor, file, change, said):
    editor.open(file, spec(SLEEP))
    target = {"uri": file.as_uri(), "line": 3, "ruleId": "WAIT-001", "reason": REASON}
    with pytest.raises(Refused, match=said):
        editor.command("suitewise.suppress", target | change)
    assert editor.told("workspace/applyEdit") == []


def test_a_reason_cannot_leave_its_comment(editor, file):
    editor.open(file, spec(SLEEP))
    reason = f"{REASON}\nawait page.pause();\u2028await page.pause(); \ud83d"
    target = {"uri": file.as_uri(), "line": 3, "ruleId": "WAIT-001", "reason": reason}
    editor.command("suitewise.suppress", target)
    assert editor.diagnostics(file) == []
    assert len(editor.texts[file.as_uri()].splitlines()) == len(spec(SLEEP).splitlines()) + 1


def test_check_reason(editor):
    assert editor.command("suitewise.checkReason", {"reason": REASON}) == {"problem": None}
    assert "at least" in editor.command("suitewise.checkReason", {"reason": "no"})["problem"]


def test_a_fix_comes_before_the_suppressions(editor, file):
    editor.open(file, spec(DROPPED))
    fix, *others = editor.actions(file, "toBeVisible", only=["quickfix"]).values()
    assert fix["isPreferred"]
    assert [action["title"].split()[0] for action in others] == ["Suppress", "Suppress"]
    assert editor.apply(fix["edit"]) == spec(f"await {DROPPED}")


@pytest.mark.parametrize("only", ["source", "source.fixAll", FIX_ALL])
def test_fix_all_applies_the_safe_fixes_and_no_other(editor, file, only):
    offered = "await page.waitForSelector('[data-testid=total]');"
    # Editors ask for this on save, when someone may be in the middle of debugging.
    pause = "await page.pause();"

    def text(*statements):
        focused = spec(*statements).replace("test(", "test.only(")
        return "\ufeff" + focused.replace("\n", "\r\n").rstrip()

    editor.open(file, text(pause, DROPPED, offered, DROPPED))
    [action] = editor.actions(file, "import", only=[only]).values()
    assert action["kind"] == FIX_ALL
    fixed = f"await {DROPPED}"
    assert editor.apply(action["edit"]) == text(pause, fixed, offered, fixed)
    assert "Remove the pause" in editor.actions(file, "pause", only=["quickfix"])
    assert editor.actions(file, "import", only=[only]) == {}


def test_a_stored_wait_is_awaited_after_its_action(editor, file):
    wait, click = "const saved = page.waitForResponse('/a');", "await page.getByText('a').click();"
    editor.open(file, spec(wait, click))
    fix, *_ = editor.actions(file, "waitForResponse", only=["quickfix"]).values()
    assert editor.apply(fix["edit"]) == spec(wait, click, "await saved;")


def test_fix_all_is_not_worked_out_for_the_light_bulb(editor, file):
    editor.open(file, spec(DROPPED))
    assert editor.actions(file, "import", triggerKind=2) == {}
    assert [one["kind"] for one in editor.actions(file, "import", triggerKind=1).values()] == [
        FIX_ALL
    ]


def test_a_wrong_score_has_a_fix_and_no_suppression(editor, project):
    file = project / "scenarios/a.jsonl"
    header = '{"scenario":"é🙂","quality":{"impact":5,"coverage":5,"criticality":5,"diagnostic":5,"score":%d,"note":"Guards undo"}}\n'
    editor.open(file, header % 7, "jsonl")
    [fix] = editor.actions(file, "7", only=["quickfix"]).values()
    assert editor.apply(fix["edit"]) == header % 100
