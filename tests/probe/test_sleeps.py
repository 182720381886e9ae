"""What speaks against a change to a sleep, in runs that are made up."""

import pytest

from suitewise import Workspace
from suitewise.model.api_calls import Kind
from suitewise_probe.sleep_sites import sleep_sites
from suitewise_probe.sleeps import probe_sleep
from suitewise_probe.suite_files import SuiteFiles
from suitewise_probe.timeline import Moment, Nap, Request
from suitewise_probe.trials import Case, NoResult, Trial
from tests.support.checks import IMPORT
from tests.support.probing import passing
from tests.support.project import write_files

SLEEP = "await page.getByText('Save').click(); await page.waitForTimeout(300);"


def sleeps_of(root, body):
    spec = f"{IMPORT}test('t', async ({{ page }}) => {{ {body} }});"
    workspace = Workspace(write_files(root, {"a.spec.ts": spec}), [])
    files = SuiteFiles(workspace)
    (test,) = files.get(str(root / "a.spec.ts")).tests
    case, refused = Case("id", test, 2, "", False, ()), []
    return case, sleep_sites(files, [case], lambda _, why: refused.append(why)), refused


@pytest.mark.parametrize(
    ("check", "stays"),
    [
        ("expect(asked).toBe(2);", True),
        ("await expect(page).toHaveURL('/'); expect(asked).toBe(2);", True),
        ("await expect.poll(() => asked).toBe(2);", False),
        ("expect(page.url()).toBe('/');", False),
    ],
)
def test_a_sleep_stays_before_a_count_of_what_a_listener_heard(tmp_path, check, stays):
    listener = "let asked = 0; page.on('dialog', () => { asked += 1; });"
    _, sleeps, refused = sleeps_of(tmp_path, f"{listener} {SLEEP} {check}")
    assert (len(sleeps), len(refused)) == (not stays, stays)


def is_dropped(root, slowed=(), check_at=1010):
    """The click is at 0 ms. Slowed, the requests are as given; the check lasts for 500 ms."""
    case, (sleep,), _ = sleeps_of(root, f"{SLEEP} await expect(page).toHaveURL('/');")
    click, _, check = passing(case.test).moments

    def run(nap, start, requests=()):
        moments = [click, check._replace(start=start, end=start + 500)]
        return {case: passing(case.test)._replace(moments=moments, naps=[nap], requests=requests)}

    plain = run(Nap(0, 1000, 1300), 1300, [Request("GET", "/list", 5, 900, False)])
    gone, probe = Nap(0, 1000, 1000, replaced=True), probe_sleep(sleep, plain, {})
    trial = next(probe)
    try:
        while sleep.site in trial.replaced:
            trial = probe.send(run(gone, 1010, slowed) if trial.order.slow else run(gone, check_at))
    except StopIteration:
        return True
    return False


@pytest.mark.parametrize(
    ("requests", "dropped"),
    [
        ([("GET", 5, 2000)], False),
        ([("GET", 5, 1200), ("GET", 1205, 2000)], True),
        ([("GET", -300, 1200), ("GET", 1205, 2000)], True),
        ([("GET", -300, 1200), ("POST", 5, 2000)], False),
    ],
)
def test_a_check_must_not_get_ahead_of_what_the_sleep_waited_out(tmp_path, requests, dropped):
    slowed = [Request(method, "/list", start, end, False) for method, start, end in requests]
    assert is_dropped(tmp_path, slowed) is dropped


@pytest.mark.parametrize(("check_at", "holds"), [(1400, True), (6000, False)])
def test_what_takes_far_longer_than_the_sleep_does_not_stand_for_it(tmp_path, check_at, holds):
    assert is_dropped(tmp_path, check_at=check_at) is holds


def attempt_with_one_failure(root, fails):
    """Of three cases, the last fails in the trials that `fails` picks. None if the sleep stays."""
    case, (sleep,), _ = sleeps_of(root, f"{SLEEP} await expect(page).toHaveURL('/');")
    cases = [case._replace(id=name) for name in "abc"]
    asked = [Request("GET", "/list", 5, 900, False)]

    def run(case, trial):
        nap = Nap(0, 1000, 1300, replaced=sleep.site in trial.replaced)
        status = "failed" if case.id == "c" and fails(trial) else "passed"
        return passing(case.test)._replace(status=status, naps=[nap], requests=asked)

    plain = {case: run(case._replace(id="plain"), Trial([])) for case in cases}
    probe, outcomes = probe_sleep(sleep, plain, {}), None
    try:
        while True:
            trial = probe.send(outcomes)
            outcomes = {case: run(case, trial) for case in trial.cases}
    except StopIteration as stop:
        return stop.value
    except NoResult:
        return None


def test_a_test_that_fails_slowed_with_the_sleep_too_is_set_aside(tmp_path):
    attempt = attempt_with_one_failure(tmp_path, lambda trial: trial.order.slow)
    assert (attempt.wait, [case.id for case in attempt.unfit]) == (None, ["c"])


@pytest.mark.parametrize(
    "fails",
    [
        lambda trial: trial.order.slow and trial.replaced,
        lambda trial: trial.order.slow or trial.replaced,
    ],
    ids=["slowed, only without the sleep", "slowed, and at full speed without the sleep"],
)
def test_a_test_that_needs_the_sleep_keeps_it(tmp_path, fails):
    assert attempt_with_one_failure(tmp_path, fails) is None


@pytest.mark.parametrize("failing_run", [1, 2, 3])
def test_a_change_that_fails_now_and_then_is_refused(tmp_path, failing_run):
    case, (sleep,), _ = sleeps_of(tmp_path, f"{SLEEP} await expect(page).toHaveURL('/');")
    asked = [Request("GET", "/list", 5, 900, False)]
    good = passing(case.test)._replace(naps=[Nap(0, 1000, 1300, replaced=True)], requests=asked)
    probe, outcomes, runs = probe_sleep(sleep, {case: good}, {}), None, 0
    with pytest.raises(NoResult, match=r"cannot just go|no wait in place"):
        while True:
            trial = probe.send(outcomes)
            runs += not trial.order.slow
            is_unlucky = sleep.site in trial.replaced and runs >= failing_run
            outcomes = {case: good._replace(status="failed") if is_unlucky else good}


@pytest.mark.parametrize(
    ("name", "changed", "stays"),
    [("evaluate", 0, True), ("evaluate", 700, False), ("textContent", 0, False)],
)
def test_a_sleep_stays_after_a_script_that_leaves_no_trace(tmp_path, name, changed, stays):
    case, (sleep,), _ = sleeps_of(tmp_path, f"{SLEEP} await page.getByText('Next').click();")
    click, _, after = passing(case.test).moments
    script = Moment(Kind.READ, None, 500, 510, False, True, name)
    moments = [click, script, after._replace(start=1300, end=1400)]
    outcome = passing(case.test)._replace(moments=moments, naps=[Nap(0, 1000, 1300, changed)])
    probe = probe_sleep(sleep, {case: outcome}, {})
    if stays:
        with pytest.raises(NoResult, match="follows a script"):
            next(probe)
    else:
        assert next(probe).replaced == {sleep.site: None}
