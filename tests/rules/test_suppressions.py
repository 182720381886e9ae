import pytest

from suitewise import Workspace
from suitewise.files.disk import Disk
from suitewise.fixing import apply_edits, fixed
from suitewise.source import Source
from suitewise_rules import RULES
from tests.support.checks import IMPORT, REASON, report_for
from tests.support.project import write_files

NAME = "a.spec.tsx"
SELECTED = ("WAIT-001", "WAIT-003", "LOC-001", "SUP-001", "SUP-101", "SUP-102")
SLEEP = "await page.waitForTimeout(1);"


def spec(body):
    return f"{IMPORT}test('a', async ({{ page, mount }}) => {{\n{body}\n}});\n"


def directive(ids="WAIT-001"):
    return f"suitewise-disable-next-line {ids} -- {REASON}"


def sup_findings(root, body, select=SELECTED):
    findings = report_for(root, {NAME: spec(body)}, *select).findings
    return [finding for finding in findings if finding.dimension == "suppressions"]


@pytest.mark.parametrize(
    ("comment", "words"),
    [
        ("suitewise-disable-next-line WAIT-001 -- it is ok", "has 8 characters"),
        (f"suitewise-disable-next-line WAIT-001: {REASON}", "Put ` -- ` between"),
        (directive(""), "names no rule"),
        (directive("SUP-001"), "SUP-001 cannot be suppressed"),
        (directive("WAIT-003, LOC-001"), "no WAIT-003 or LOC-001 finding on the next line"),
    ],
)
def test_the_message_says_what_to_do(tmp_path, comment, words):
    (finding,) = sup_findings(tmp_path, f"// {comment}\n{SLEEP}")
    assert words in finding.message


@pytest.mark.parametrize(
    "name", ["WAIT-01", "wait_001", "WIAT-001", "playwright/no-wait-for-timeout"]
)
def test_the_nearest_id_is_offered(tmp_path, name):
    body = f"/* é */ // {directive(name)}\n{SLEEP}"
    (finding,) = sup_findings(tmp_path, body)
    assert (finding.match, finding.fix.safe) == (name, False)
    assert apply_edits(Source(spec(body).encode()), finding.fix.edits).decode() == spec(
        body.replace(name, "WAIT-001")
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"  // {directive()}\n  go();", "  go();"),
        (f"go(); // {directive()}\ngo();", "go();\ngo();"),
        (f"  /* {directive()} */ go();", "  go();"),
        (f"go();/* {directive()}\n*/go();", "go();\ngo();"),
        (f"/**\n * {directive()}\n */\ngo();", "go();"),
        (f"/**\n * Why.\n * {directive()}\n */\ngo();", "/**\n * Why.\n */\ngo();"),
        (
            f"await mount(<p>\n  {{/* {directive()} */}}\n  <b /></p>);",
            "await mount(<p>\n  <b /></p>);",
        ),
        (f"if (a)\n{{/* {directive()} */}}\ngo();", "if (a)\n{ }\ngo();"),
        (f"// {directive('WAIT-003, WAIT-001, LOC-001')}\n{SLEEP}", f"// {directive()}\n{SLEEP}"),
        (f"// {directive('WAIT-003 LOC-001 WAIT-001')}\n{SLEEP}", f"// {directive()}\n{SLEEP}"),
        (f"// {directive('LOC-001')}\n// {directive()}\n{SLEEP}", f"// {directive()}\n{SLEEP}"),
    ],
)
def test_what_is_unused_is_removed(tmp_path, before, after):
    write_files(tmp_path, {NAME: spec(before)})
    result = fixed(
        lambda files: Workspace(tmp_path, RULES, files=files, select=SELECTED),
        Disk(),
        f"{tmp_path}/{NAME}",
    )
    assert result.after.decode() == spec(after)


def test_a_directive_that_a_formatter_left_behind_keeps_its_reason(tmp_path):
    (finding,) = sup_findings(
        tmp_path, f"// {directive('LOC-001')}\nawait page\n  .locator('.a > b')\n  .click();"
    )
    assert (finding.fix, finding.message) == (
        None,
        "The LOC-001 finding starts on line 5. Move this directive right above that line.",
    )


def test_nothing_is_unused_where_its_rule_did_not_run(tmp_path):
    assert sup_findings(tmp_path, f"// {directive()}\ngo();", ["SUP-102"]) == []
    assert sup_findings(tmp_path, f"// {directive()}\ngo();\nconst = ;") == []
