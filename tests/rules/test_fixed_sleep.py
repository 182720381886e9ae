"""The forms of WAIT-001 that differ in severity or in what they say."""

import pytest

from tests.support.checks import report_for
from tests.support.commits import SLEEP, SPEC, spec

BUSY = "await page.getByText('Busy').isVisible()"
POLLING = f"while ({BUSY}) {{ {SLEEP} }}"
ESLINT = "playwright/no-wait-for-timeout"


def finding(root, *lines, config="{}"):
    files = {SPEC: spec(*lines), "suitewise.config.json": config}
    (found,) = report_for(root, files, "WAIT-001").findings
    return found


@pytest.mark.parametrize(
    ("code", "severity"),
    [
        (POLLING, "warning"),
        (f"for (let i = 0; i < 9; i++) {{ if ({BUSY}) break; {SLEEP} }}", "warning"),
        (f"for (;;) {{ try {{ await page.reload(); return; }} catch {{ {SLEEP} }} }}", "warning"),
        (f"do {{ {SLEEP} }} while ({BUSY});", "warning"),
        (f"for (let i = 0; i < 9; i++) {{ await page.reload(); {SLEEP} }}", "error"),
        (f"for (const url of urls) {{ await page.goto(url); {SLEEP} }}", "error"),
        (f"const q = ['/']; while (q.length) {{ await page.goto(q.pop()); {SLEEP} }}", "error"),
        (f"while ({BUSY}) {{ await page.reload(); }} {SLEEP}", "error"),
    ],
)
def test_the_interval_of_a_polling_loop_is_a_warning(tmp_path, code, severity):
    found = finding(tmp_path, code)
    assert found.severity == severity
    assert ("expect.poll" in found.message) == (severity == "warning")


AGAIN = "async function mail(n) {{ if (await inbox()) return; {sleep} {then} }} await mail(3);"


@pytest.mark.parametrize(
    ("then", "severity"),
    [
        ("return mail(n - 1);", "warning"),
        ("await mail(n - 1);", "warning"),
        ("await mail(n - 1); await page.reload();", "error"),
        ("await page.reload();", "error"),
    ],
)
def test_a_function_that_calls_itself_again_polls(tmp_path, then, severity):
    assert finding(tmp_path, AGAIN.format(sleep=SLEEP, then=then)).severity == severity


CLOCK = "await page.getByRole('timer').textContent()"


def click(name):
    return f"await page.getByRole('button', {{ name: '{name}' }}).click();"


@pytest.mark.parametrize(
    ("before", "after", "severity"),
    [
        (f"const a = {CLOCK};", f"const b = {CLOCK};", "warning"),
        (click("Play"), click("Pause"), "warning"),
        ("await page.mouse.down();", "await page.mouse.up();", "warning"),
        (f"const a = {CLOCK}; {click('Add')}", f"const b = {CLOCK};", "error"),
        (f"const a = {CLOCK};", "const b = await page.title();", "error"),
        (click("Next"), click("Next"), "error"),
        (click("Display"), click("Stop"), "error"),
        (click("Start"), click("Save"), "error"),
    ],
)
def test_a_sleep_that_times_something_is_a_warning(tmp_path, before, after, severity):
    found = finding(tmp_path, before, SLEEP, after)
    assert found.severity == severity
    assert ("page.clock" in found.message) == (severity == "warning")


def test_a_helper_that_times_something_is_a_warning_at_its_call(tmp_path):
    helper = f"const run = async (ms) => {{ {click('Play')} await page.waitForTimeout(ms); {click('Stop')} }};"
    assert finding(tmp_path, helper, "await run(500);").severity == "warning"


@pytest.mark.parametrize("config", ['{"preset": "qaiq"}', '{"rules": {"WAIT-001": "error"}}'])
def test_it_stays_an_error_where_that_was_asked_for(tmp_path, config):
    assert finding(tmp_path, POLLING, config=config).severity == "error"


@pytest.mark.parametrize(
    ("comment", "is_enough"),
    [
        (f"// eslint-disable-next-line {ESLINT}", True),
        (f"// eslint-disable-next-line no-console, {ESLINT} -- todo", True),
        (f"/* eslint-disable {ESLINT} */", True),
        (f"/* eslint-disable {ESLINT} */\n/* eslint-enable */", False),
        (f"// eslint-disable-line {ESLINT}", False),
        ("// eslint-disable-next-line no-console", False),
        ("// eslint-disable-next-line", False),
    ],
)
def test_it_says_when_a_reason_would_be_enough(tmp_path, comment, is_enough):
    assert ("adding a reason" in finding(tmp_path, comment, SLEEP).message) == is_enough
