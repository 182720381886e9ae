import re

import pytest

from tests.support.command_line import CONFIG, spec, suitewise
from tests.support.project import write_files

SLEEP = "await page.waitForTimeout(500);"


@pytest.fixture
def suite(tmp_path):
    """One error among ten awaited promises: wait discipline is 70, and the headline 94."""
    files = {f"clean{number}.spec.ts": spec() for number in range(8)}
    return write_files(
        tmp_path, {"playwright.config.ts": CONFIG, "a.spec.ts": spec(SLEEP), **files}
    )


def score(suite, *args):
    return suitewise("score", *args, cwd=suite)


def test_the_scorecard(suite):
    code, out, err = score(suite)
    assert (code, err) == (0, "")
    assert out.startswith("Hygiene score  94/100\n")
    assert re.search(r"Wait discipline +█{14}·{6} +70 +1 finding in 10 opportunities\n", out)
    assert re.search(r"CI hygiene +█{20} +100 ", out)
    assert re.search(r"Findings \(1\)\n +1 +error +WAIT-001 ", out)
    assert "Not measured" in out
    assert "? 1 wait that guesses at timing, in a.spec.ts." in out


def test_score_and_check_print_the_same_document(suite):
    assert score(suite, "--json").out == suitewise("check", "--json", cwd=suite).out


def test_suppressions_that_applied_are_listed(suite):
    excuse = "// suitewise-disable-next-line WAIT-001 -- the widget gives no signal"
    out = score(write_files(suite, {"a.spec.ts": spec(excuse, SLEEP)})).out
    assert out.startswith("Hygiene score  100/100\n")
    assert re.search(
        r"Suppressed \(1\)\n.*\n  a.spec.ts:5  WAIT-001  the widget gives no signal\n", out
    )


def test_the_minimum_comes_from_the_flag_or_else_the_config(suite):
    assert score(suite, "--min-score", "94").code == 0
    code, _, err = score(suite, "--min-score=95")
    assert (code, err) == (1, "The score, 94, is under the minimum of 95.\n")
    write_files(suite, {"suitewise.config.json": '{"minScore": 95}'})
    assert score(suite, "--json").code == 1
    assert score(suite, "--min-score", "0").code == 0


def test_the_preset_sets_the_weights(suite):
    write_files(suite, {"b.spec.ts": spec("await page.locator('div > .a').click();")})
    recommended, qaiq = (
        score(suite, "--json", "--preset", name) for name in ("recommended", "qaiq")
    )
    assert qaiq.json["hygieneScore"] < recommended.json["hygieneScore"]


def test_a_dimension_whose_rules_did_not_run_is_not_measured(suite):
    out = score(suite, "--select", "WAIT-001").out
    assert out.startswith("Hygiene score  70/100  (1 of 5 dimensions measured)\n")
    assert re.search(r"Locator quality +·{20} +n/a", out)
    assert "nothing was scored" in score(suite, "--select", "HLT-101", "--min-score", "1").failure


def test_deleting_a_bad_config_does_not_pay(suite):
    bad = "import { defineConfig } from '@playwright/test';\nexport default defineConfig({ retries: 9 });"
    before = score(write_files(suite, {"playwright.config.ts": bad}), "--json").json
    (suite / "playwright.config.ts").unlink()
    after = score(suite, "--json").json
    assert after["dimensions"][4]["score"] == 0
    assert after["hygieneScore"] <= before["hygieneScore"] < 94


def test_making_a_file_unreadable_does_not_pay(suite):
    write_files(suite, {"bad.spec.ts": spec(*[SLEEP] * 9)})
    assert score(suite, "--min-score", "90").code == 1
    write_files(suite, {"bad.spec.ts": b"\xff\x00\xfe" + spec(*[SLEEP] * 9).encode()})
    outcome = score(suite, "--min-score", "90")
    assert outcome.out.startswith("Hygiene score  94/100  incomplete: 1 file skipped\n")
    assert "the score is incomplete; bad.spec.ts was skipped" in outcome.failure
    assert score(suite).code == 0
    assert "incomplete" in score(suite, "--json").json["notMeasured"][0]


def test_no_test_is_a_failure(suite):
    for path in suite.glob("*.spec.ts"):
        path.unlink()
    assert score(suite).failure == ".: no Playwright test to score"


def test_html(suite):
    outcome = score(suite, "--html", "score.html", "--json")
    assert (outcome.json["hygieneScore"], outcome.err) == (94, "Wrote score.html\n")
    assert "WAIT-001" in (suite / "score.html").read_text(encoding="utf-8")
    assert score(suite, "--html", "new/score.html").err == "Wrote new/score.html\n"
    assert "cannot be written" in score(suite, "--html", "score.html/score.html").failure


def test_the_page_is_headed_by_the_project_and_offers_rules_by_title(tmp_path):
    files = {"package.json": '{"name": "shop"}', "e2e/tests/a.spec.ts": spec(SLEEP)}
    write_files(tmp_path, {"playwright.config.ts": CONFIG, **files})
    for path, heading in ((".", "shop"), ("e2e/tests", "shop: e2e/tests")):
        score(tmp_path, path, "--html", "score.html")
        page = (tmp_path / "score.html").read_text(encoding="utf-8")
        assert f"<h1>{heading}</h1>" in page
    assert ">WAIT-001 Hardcoded wait (1)</option>" in page
    assert "wait-discipline" not in page


def scores(suite, *args):
    document = score(suite, "--json", *args).json
    return [document["hygieneScore"], *(entry["score"] for entry in document["dimensions"])]


SOUND = "await expect(page.getByRole('main')).toBeVisible();" * 30
IMPORT = "import { expect, test, type Page } from '@playwright/test';\n"
TEST = f"'t', async ({{ page }}) => {{ {SOUND} }}"
POOR = spec(SLEEP, "await page.locator('div > .a').click();", "expect(1).toBe(1);")
MENU = IMPORT + "export class Menu { constructor(private page: Page) { %s } open() {} %s }"
USER = "import { Menu } from './menu';\n" + spec("new Menu(page).open();")


def test_a_sleep_in_every_test_is_no_high_score(suite):
    long = ["await page.getByRole('button').click();", SOUND]
    write_files(suite, {path.name: spec(SLEEP, *long) for path in suite.glob("*.spec.ts")})
    assert scores(suite)[:2] == [80, 0]
    assert (
        "Wait discipline is held to 0, as an error is reached by 9 of 9 tests." in score(suite).out
    )


@pytest.mark.parametrize("path", [".", "tests"])
def test_one_error_in_a_helper_counts_for_each_test_that_reaches_it(tmp_path, path):
    helper = f"{IMPORT}export async function settle(page: Page) {{ {SLEEP} }}"
    user = "import { settle } from '../settle';\n" + spec("await settle(page);", SOUND)
    specs = {"tests/a.spec.ts": user, "tests/b.spec.ts": user, "tests/c.spec.ts": spec()}
    write_files(tmp_path, {"playwright.config.ts": CONFIG, "settle.ts": helper, **specs})
    assert scores(tmp_path, path)[1] == 33


@pytest.mark.parametrize(
    "padding",
    [
        {"pad.spec.ts": f"{IMPORT}test.skip({TEST});"},
        {"pad.spec.ts": f"{IMPORT}test.describe.fixme('d', () => {{ test({TEST}); }});"},
        {"pad.spec.ts": f"{IMPORT}test.skip();\ntest({TEST});"},
        {"pad.spec.ts": f"{IMPORT}test.beforeEach({TEST});"},
        {"not-collected.ts": f"{IMPORT}test({TEST});"},
        {"helper.ts": f"{IMPORT}export async function idle(page: Page) {{ {SOUND} }}"},
        {
            "fixtures.ts": f"{IMPORT}export default test.extend({{ f: async ({{ page }}, use) => {{ {SOUND} await use(1); }} }});"
        },
        {"menu.ts": MENU % ("", f"async idle(page: Page) {{ {SOUND} }}")},
        {"menu.ts": MENU % ("this.idle = page.getByRole('link');" * 30, "")},
        {"clean0.spec.ts": spec(f"if (false) {{ {SOUND} }}")},
        {"clean0.spec.ts": spec().replace("\n});", f"return; {SOUND} }});")},
        {"clean0.spec.ts": spec(f"const idle = async () => {{ {SOUND} }};")},
        {"playwright.idle.config.ts": CONFIG.replace("use:", "testDir: 'nowhere', use:")},
    ],
)
def test_code_that_never_runs_raises_no_score(suite, padding):
    config = CONFIG.replace("use:", "retries: 9, use:")
    files = {"a.spec.ts": POOR, "menu.ts": MENU % ("", ""), "user.spec.ts": USER}
    before = scores(write_files(suite, {"playwright.config.ts": config, **files}))
    assert max(before[1], before[2], before[4], before[5]) < 100
    after = scores(write_files(suite, padding))
    assert all(now <= was for now, was in zip(after, before, strict=True)), (before, after)


def test_the_same_code_does_raise_it_when_it_runs(suite):
    before = scores(suite)
    assert scores(write_files(suite, {"pad.spec.ts": f"{IMPORT}test({TEST});"})) > before


def test_skipping_the_test_with_the_error_does_not_pay(suite):
    before = scores(write_files(suite, {"clean0.spec.ts": spec(SOUND, SOUND)}))
    skipped = spec(SLEEP).replace("test(", "test.skip(")
    assert scores(write_files(suite, {"a.spec.ts": skipped}))[1] == before[1] == 88


def test_skipping_the_last_locator_does_not_take_its_dimension_out(tmp_path):
    plain = f"{IMPORT}test('t', async ({{ page }}) => {{ await expect(page).toHaveTitle('x'); }});"
    off = spec("await page.locator('div > .a').click();").replace("test(", "test.skip(")
    assert scores(write_files(tmp_path, {"a.spec.ts": plain, "b.spec.ts": off}))[2] == 0


def test_with_no_running_test_there_is_no_score(tmp_path):
    write_files(
        tmp_path, {"playwright.config.ts": CONFIG, "a.spec.ts": f"{IMPORT}test.skip({TEST});"}
    )
    assert score(tmp_path).failure == ".: nothing to score: of 1 test, none runs"
    assert suitewise("check", "--json", cwd=tmp_path).json["hygieneScore"] is None
