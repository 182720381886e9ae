from datetime import UTC, datetime, timedelta

import pytest

from tests.support.command_line import CONFIG, spec, suitewise
from tests.support.project import git, init_repository, write_files

SLEEP = "await page.waitForTimeout(500);"
SPEC = spec(
    "// suitewise-disable-next-line WAIT-001, WAIT-003 -- the widget gives no signal",
    SLEEP,
    "// suitewise-disable-next-line WAIT-001 -- flaky",
    SLEEP,
    "// suitewise-disable-next-line LOC-001 -- the markup is a vendor's",
    "await page.reload();",
    "// suitewise-disable-next-line NOPE-1 -- this names no rule of ours",
    "// eslint-disable-next-line playwright/no-wait-for-timeout -- the banner fades out slowly",
    SLEEP,
)


@pytest.fixture
def suite(tmp_path):
    return write_files(tmp_path / "suite", {"playwright.config.ts": CONFIG, "a.spec.ts": SPEC})


def listed(suite):
    return suitewise("suppressions", "--json", cwd=suite).json["suppressions"]


def commit(suite, days_ago):
    date = datetime.now(UTC) - timedelta(days=days_ago, hours=1)
    git(init_repository(suite), "add", ".")
    git(suite, "commit", "-m", "old", "--date", date.isoformat(timespec="seconds"))
    return date.date().isoformat()


def test_every_directive_is_listed_with_what_it_does(suite):
    assert [
        (one["line"], one["ruleIds"], one["status"], one["findings"]) for one in listed(suite)
    ] == [
        (4, ["WAIT-001", "WAIT-003"], "applied", 1),
        (6, ["WAIT-001"], "invalid", 0),
        (8, ["LOC-001"], "unused", 0),
        (10, ["NOPE-1"], "invalid", 0),
        (11, ["WAIT-001"], "applied", 1),
    ]


def test_it_works_without_a_repository_or_git(suite, monkeypatch):
    code, out, _ = suitewise("suppressions", cwd=suite)
    assert code == 0
    assert (
        "  a.spec.ts:4  WAIT-001, WAIT-003\n    the widget gives no signal\n    applied to 1 finding\n"
    ) in out
    assert "5 suppressions in 2 files: 2 applied, 1 unused, 2 invalid. Ages need" in out
    commit(suite, days_ago=3)
    monkeypatch.setenv("PATH", "")
    assert suitewise("suppressions", cwd=suite).out == out


def test_ages_come_from_git(suite):
    date = commit(suite, days_ago=400)
    added = "// suitewise-disable-file WAIT-001 -- this page has no signals at all\n"
    write_files(suite, {"a.spec.ts": added + SPEC})
    new, old, *_ = listed(suite)
    assert (new["wholeFile"], new["date"], new["ageDays"]) == (True, None, None)
    assert (old["date"], old["ageDays"]) == (date, 400)
    out = suitewise("suppressions", cwd=suite).out
    assert "in the whole file; not committed" in out
    assert f"400 days old ({date})" in out


def test_a_shallow_clone_is_owned_up_to(suite):
    commit(suite, days_ago=9)
    git(suite, "commit", "--allow-empty", "-m", "new")
    git(suite.parent, "clone", "--depth=1", suite.as_uri(), "shallow")
    assert "shallow" in suitewise("suppressions", cwd=suite.parent / "shallow").out


def test_a_suite_without_suppressions(suite):
    out = suitewise("suppressions", cwd=write_files(suite, {"a.spec.ts": spec()})).out
    assert out.startswith("No suppressions in 2 files.\n")


def test_a_directive_that_only_the_audit_uses_is_not_called_unused_or_removed(tmp_path):
    directive = "# suitewise-disable-next-line {} -- the vendor gives us no other way\n".format
    files = {
        "pay.feature": f"Feature: Pay\nScenario: Card\n{directive('WAIT-001')}When I wait 5 seconds\n"
        f"{directive('LOC-001')}Then I see the receipt\n",
        ".gitlab-ci.yml": f"e2e:\n  script:\n    {directive('CI-102')}    - npx wdio run || true\n",
    }
    write_files(tmp_path, files)
    assert [one["status"] for one in listed(tmp_path)] == ["audit", "audit", "unused"]
    assert "1 unused, 2 for the audit." in suitewise("suppressions", cwd=tmp_path).out
    assert "Fixed 1 finding" in suitewise("check", "--fix", "--unsafe-fixes", cwd=tmp_path).out
    assert [one["ruleIds"] for one in listed(tmp_path)] == [["CI-102"], ["WAIT-001"]]
