import pytest

from suitewise import Workspace
from suitewise.fixing import apply_edits
from suitewise.suppressions.insertion import suppression_edit
from suitewise_rules import RULES
from tests.support.checks import IMPORT, REASON, report_for

SLEEP = "await page.waitForTimeout(1)"
IMAGE = "mcr.microsoft.com/playwright"
SELECTED = ("WAIT-001", "CI-004", "CI-102", "SUP-001", "SUP-101", "SUP-102")


def spec(body):
    return f"{IMPORT}test('a', async ({{ page, mount }}) => {{\n{body}\n}});\n"


def suppress(root, name, text, reason=REASON, whole_file=False):
    """The text with its one finding suppressed, and the report on that."""
    (finding,) = report_for(root, {name: text}, *SELECTED).findings
    document = Workspace(root, RULES).document(name)
    edit = suppression_edit(document, finding.range.line, finding.rule_id, reason, whole_file)
    after = apply_edits(document.source, [edit])
    return after.decode(), report_for(root, {name: after}, *SELECTED)


# The line with `§` is the one that must be inserted.
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a.spec.ts", spec(f"\t// §\n\t{SLEEP};")),
        ("a.spec.ts", spec(f"  use(\n    // §\n    {SLEEP},\n  );")),
        ("a.spec.ts", spec(f"  // §\n  use(`one\n  two`, `three\n ${{{SLEEP}}}`);")),
        ("a.spec.ts", spec(f"  // §\n  use('one \\\n two'); {SLEEP};")),
        ("a.spec.ts", spec(f"  // §\n  /* one\n  two */ {SLEEP};")),
        (
            "a.spec.ts",
            spec(
                f"  // Why.\n  // §\n  // @ts-expect-error\n  // eslint-disable-next-line x\n  {SLEEP};"
            ),
        ),
        (
            "a.spec.tsx",
            spec(f"  await mount(<ul>\n    {{/* § */}}\n    <li>{{{SLEEP}}}</li>\n  </ul>);"),
        ),
        ("a.spec.jsx", spec(f"  await mount(<>text\n{{/* § */}}\n{{{SLEEP}}}</>);")),
        ("a.spec.tsx", spec(f"  await mount(\n    // §\n    <p>{{{SLEEP}}}</p>);")),
        ("a.spec.tsx", spec(f"  await mount(<p><a\n    // §\n    b={{{SLEEP}}} /></p>);")),
        ("a.spec.tsx", spec(f"  await mount(<p>{{\n    // §\n    {SLEEP}\n  }}</p>);")),
        (
            "a.spec.tsx",
            spec(f"  await mount(<p>\n    {{/* § */}}\n    one &amp;\n    two {{{SLEEP}}}</p>);"),
        ),
        (
            "compose.yml",
            f"services:\n  a:\n    command: |\n      x\n\n    # §\n    image: {IMAGE}\n",
        ),
        (
            ".gitlab-ci.yml",
            "e2e:\n  script:\n    # §\n    - |\n      npm ci\n      npx playwright test || true\n",
        ),
        (".gitlab-ci.yml", "e2e:\n  # §\n  script: npx playwright test\n    || true\n"),
        ("Dockerfile", f"# syntax=docker/dockerfile:1\n# §\nFROM {IMAGE}\n"),
        ("Dockerfile", "FROM node\nRUN npm ci \\\n  # §\n  && npx playwright test || true\n"),
        ("Jenkinsfile", "node {\n  // §\n  sh '''\n    npx playwright test || true\n  '''\n}\n"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_comment_is_valid_where_it_lands_and_reaches_its_finding(
    tmp_path, name, expected, newline
):
    expected = expected.replace("\n", newline)
    before = "".join(line for line in expected.splitlines(keepends=True) if "§" not in line)
    after, report = suppress(tmp_path, name, before)
    assert (report.findings, report.skipped) == ([], [])
    (entry,) = report.suppressed
    assert after == expected.replace(
        "§", f"suitewise-disable-next-line {entry.finding.rule_id} -- {REASON}"
    )


@pytest.mark.parametrize(
    ("name", "first", "rest"),
    [
        ("a.spec.ts", "#!/usr/bin/env node\n", spec(SLEEP)),
        ("Dockerfile", "# syntax=x\n", f"FROM {IMAGE}"),
        ("a.spec.ts", "\ufeff", spec(SLEEP)),
    ],
)
def test_a_file_wide_directive_goes_below_what_must_come_first(tmp_path, name, first, rest):
    after, report = suppress(tmp_path, name, first + rest, whole_file=True)
    assert after.removeprefix(first).lstrip("/# ").startswith("suitewise-disable-file")
    assert (len(report.suppressed), report.findings) == (1, [])


@pytest.mark.parametrize("body", [SLEEP, f"await mount(<p>\n{{{SLEEP}}}</p>);"])
def test_no_reason_can_break_out_of_its_comment(tmp_path, body):
    after, report = suppress(
        tmp_path, "a.spec.tsx", spec(body), "one */ two\nthree\u2028four\0 five"
    )
    assert after.count("\n") == spec(body).count("\n") + 1
    assert (report.findings, report.skipped) == ([], [])
    assert report.suppressed[0].reason.endswith("two three four five")


def test_without_a_reason_it_ends_in_dashes_and_suppresses_nothing(tmp_path):
    after, report = suppress(tmp_path, "a.spec.ts", spec(SLEEP), "")
    assert "// suitewise-disable-next-line WAIT-001 -- \n" in after
    assert [finding.rule_id for finding in report.findings] == ["SUP-001", "WAIT-001"]


@pytest.mark.parametrize(
    ("line", "rule_id"), [(1, "SUP-001"), (1, "QLT-101"), (0, "CI-004"), (9, "CI-004")]
)
def test_there_is_no_edit_that_could_not_work(tmp_path, line, rule_id):
    report_for(tmp_path, {"Dockerfile": f"FROM {IMAGE}"})
    assert (
        suppression_edit(Workspace(tmp_path, RULES).document("Dockerfile"), line, rule_id) is None
    )
