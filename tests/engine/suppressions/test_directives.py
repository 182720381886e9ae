import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise import Workspace
from suitewise.config.eslint_plugin import COUNTERPARTS
from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from suitewise_rules import RULES
from tests.support.checks import IMPORT, REASON, assert_marked

SUP = ("SUP-001", "SUP-101", "SUP-102")
NEXT = f"suitewise-disable-next-line WAIT-001 -- {REASON}"
SLEEP = "await page.waitForTimeout(1);"
ESLINT = "playwright/no-wait-for-timeout"


def spec(*lines):
    return {
        "a.spec.tsx": IMPORT
        + "test('a', async ({ page, mount }) => {\n"
        + "\n".join(lines)
        + "\n});\n"
    }


@pytest.mark.parametrize(
    "lines",
    [
        (f"// {NEXT}", SLEEP),
        (f"//{NEXT.replace('suitewise', 'qaiq')}", SLEEP),
        (f"/* {NEXT} */", "", "// a remark", "/* and", "another */", SLEEP),
        (f"go(); // {NEXT}", SLEEP),
        (
            "/**",
            " * Wait.",
            " * suitewise-disable-next-line",
            " *   WAIT-001 -- the widget gives no",
            " *   signal when it is ready",
            " *",
            " * More.",
            " */",
            SLEEP,
        ),
        (
            f"// {NEXT}",
            f"// suitewise-disable-next-line WAIT-003 -- {REASON}",
            f"{SLEEP} await page.waitForLoadState('networkidle');",
        ),
        (
            f"// suitewise-disable-next-line WAIT-003,WAIT-001 --{REASON}",
            f"{SLEEP} await page.waitForLoadState('networkidle');",
        ),
        (
            "await mount(<p>",
            f"{{/* {NEXT} */}}",
            "{/* a remark */}",
            "{await page.waitForTimeout(1)}</p>);",
        ),
        (f"// {NEXT}", "use(`one", "two ${await page.waitForTimeout(1)}`);"),
        (SLEEP, SLEEP, f"// suitewise-disable-file WAIT-001 -- {REASON}"),
        (f"// eslint-disable-next-line no-console, {ESLINT} -- {REASON}", SLEEP),
        (f"{SLEEP} // eslint-disable-line {ESLINT} -- {REASON}",),
        (
            f"/* eslint-disable {ESLINT} -- {REASON} */",
            SLEEP,
            "/* eslint-enable no-console */",
            SLEEP,
        ),
    ],
)
def test_forms_that_suppress(tmp_path, lines):
    report = assert_marked(tmp_path, spec(*lines, ";"), "WAIT-001", "WAIT-003", *SUP)
    assert {entry.reason for entry in report.suppressed} == {REASON}


WANT = f"{SLEEP} // want WAIT-001"


@pytest.mark.parametrize(
    "lines",
    [
        (f"// {NEXT}", SLEEP, WANT),
        (f"use('// {NEXT}');", WANT),
        ("use(`", f"// {NEXT}", "`);", WANT),
        (f"// Write {NEXT}", WANT),
        (f"// // {NEXT}", WANT),
        ("// suitewise-disable-next-line WAIT-001 -- flaky // want SUP-001", WANT),
        (f"// suitewise-disable-next-line WAIT-001 {REASON} // want SUP-001", WANT),
        (f"// suitewise-disable-next-line -- {REASON} // want SUP-101", WANT),
        (f"// suitewise-disable-next-line wait-001 -- {REASON} // want SUP-101", WANT),
        ("// suitewise-disable-file // want SUP-001 SUP-101", WANT),
        (
            f"// suitewise-disable-file SUP-001 -- {REASON} // want SUP-102",
            "// qaiq-disable-next-line WAIT-001 // want SUP-001",
            WANT,
        ),
        (f"// eslint-disable-next-line {ESLINT}", WANT),
        (f"// eslint-disable-next-line -- {REASON}", WANT),
        (f"// eslint-disable-next-line playwright/no-networkidle -- {REASON}", WANT),
        (WANT, f"/* eslint-disable {ESLINT} -- {REASON} */", SLEEP, "/* eslint-enable */", WANT),
    ],
)
def test_forms_that_do_not(tmp_path, lines):
    assert_marked(tmp_path, spec(*lines), "WAIT-001", *SUP)


def test_the_narrowest_directive_gives_the_reason(tmp_path):
    whole = "// suitewise-disable-file WAIT-001 -- this whole file is legacy"
    report = assert_marked(tmp_path, spec(whole, f"// {NEXT}", SLEEP, SLEEP), "WAIT-001", *SUP)
    assert [entry[1:] for entry in report.suppressed] == [
        (REASON, 4),
        ("this whole file is legacy", 3),
    ]


def test_gherkin_comments_but_not_doc_strings(tmp_path):
    feature = '''
        Feature: Covers
          # suitewise-disable-next-line WAIT-001 # want SUP-001
          Scenario: Rotate
            Given the text
              """
              # suitewise-disable-next-line WAIT-001
              """
        '''
    report = assert_marked(
        tmp_path, {"a.feature": feature, "plain.feature": "Feature: Plain"}, *SUP
    )
    assert len(report.files) == 1


def test_every_counterpart_is_a_rule():
    assert {id for ids in COUNTERPARTS.values() for id in ids} <= {rule.id for rule in RULES}


PIECES = [
    *(
        "suitewise-disable-next-line ",
        "qaiq-disable-file ",
        "eslint-disable ",
        "eslint-enable",
        ESLINT,
    ),
    *("WAIT-001", "LOC-1", " -- ", REASON, "// ", "/*", "*/", "{", "}", "<p>", "</p>", SLEEP),
    *"\n\n\r ,*é🙂`#",
]


@pytest.mark.parametrize("path", ["/p/a.spec.tsx", "/p/a.feature", "/p/Jenkinsfile"])
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=20))
def test_no_comment_crashes_the_engine(path, pieces):
    files = Overlay(Disk())
    files.set(path, IMPORT + "".join(pieces))
    assert all(
        one.reason.startswith("partly read")
        for one in Workspace("/p", RULES, files=files).check_file(path).skipped
    )
