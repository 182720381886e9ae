"""What the `slow` probe concludes from the outcomes that it is sent."""

from itertools import cycle

import pytest

from suitewise.fixing import apply_edits
from suitewise.runs.fingerprints import address
from suitewise.runs.format import save
from suitewise.runs.known_tests import known
from suitewise.runs.probed import ProbedTest, Probes
from suitewise.runs.store import PROBES
from suitewise_probe.playwright import first_line
from suitewise_probe.slow import probe_slow
from suitewise_probe.timeline import Request, general_path
from suitewise_probe.trials import Case, NoResult
from tests.support.checks import IMPORT, report_for
from tests.support.probing import only_test, passing

CUT_OFF = Request("POST", "/notes/*", 5, 1005, cut=True)
CHECK = "await expect(page.getByRole('listitem')).toHaveText('Milk')"


def conclusion(root, second, requests, passes):
    """For a test of a click, `second` and a check. `passes` is asked about each order."""
    spec = f"{IMPORT}test('t', async ({{ page }}) => {{\n  await page.getByText('Add').click()\n  {second}\n  {CHECK}\n}})\n"
    test = only_test(root, {"a.spec.ts": spec, "playwright.config.ts": "export default {};"})
    case, good = Case("id", test, 2, "", False, ()), passing(test)
    failure = good.moments[-1]._replace(failed=True, end=9000)
    moments = [*good.moments[:-1], failure]
    bad = good._replace(status="failed", moments=moments, failure=failure, requests=requests)
    probe = probe_slow(case, good)
    try:
        trial = next(probe)
        while True:
            trial = probe.send({case: good if passes(trial.order) else bad})
    except StopIteration as end:
        return test, end.value


def unless_hasty(order):
    return not order.slow or order.wait_before == "call 1"


def test_a_reload_that_cuts_off_a_write_is_named_and_gets_a_fix(tmp_path):
    test, race = conclusion(tmp_path, "await page.reload()", [CUT_OFF], unless_hasty)
    assert race[:2] == (address(test.steps[1]), "POST /notes/*")
    save(str(tmp_path), PROBES, Probes((ProbedTest(known(test, tmp_path), race=race),)))
    (finding,) = report_for(tmp_path, {}, "RUN-101").findings
    assert apply_edits(test.file.source, finding.fix.edits).decode().splitlines()[2:10] == [
        "  const notesResponse = page.waitForResponse(",
        "    (response) =>",
        "      response.request().method() === 'POST' &&",
        "      /^\\/notes\\/[^/]+$/.test(new URL(response.url()).pathname),",
        "  )",
        "  await page.getByText('Add').click()",
        "  await notesResponse",
        "  await page.reload()",
    ]


@pytest.mark.parametrize("turns", [[False, True], [False, False, True], [False]])
def test_a_test_that_fails_by_turns_or_for_good_gets_no_finding(tmp_path, turns):
    outcomes = cycle(turns)
    with pytest.raises(NoResult):
        conclusion(tmp_path, "await page.reload()", [CUT_OFF], lambda _: next(outcomes))


def test_a_check_that_ran_out_of_time_is_no_race(tmp_path):
    chain = [Request("GET", "/a", 5, 4000, False), Request("GET", "/b", 4000, 9500, False)]
    with pytest.raises(NoResult, match="no step was seen not to wait"):
        conclusion(tmp_path, "await page.getByRole('row').click()", chain, unless_hasty)


@pytest.mark.parametrize(
    ("steps", "held"),
    [
        (["act", "check", "act", "read"], ("call 0",)),
        (["act", "check", "act", "check", "read", "read"], ("call 2",)),
        (["act", "check", "act", "check"], ()),
        (["act", "read"], ()),
        (["act", "check", "load", "read"], ()),
    ],
)
def test_requests_are_held_longer_only_on_the_way_through_a_check_to_a_read(tmp_path, steps, held):
    code = {
        "act": "await page.getByText('Add').click()",
        "check": CHECK,
        "read": "await page.getByRole('row').count()",
        "load": "await page.reload()",
    }
    body = "\n".join(code[step] for step in steps)
    spec = f"{IMPORT}test('t', async ({{ page }}) => {{\n{body}\n}})\n"
    test = only_test(tmp_path, {"a.spec.ts": spec})
    trial = next(probe_slow(Case("id", test, 2, "", False, ()), passing(test)))
    assert trial.order.hold_longer == held


def test_polling_does_not_hide_a_race(tmp_path):
    polls = [Request("GET", "/a", start, start + 2000, False) for start in range(5, 9000, 2000)]
    test, race = conclusion(tmp_path, "await page.getByRole('row').click()", polls, unless_hasty)
    assert race.step == address(test.steps[1])


@pytest.mark.parametrize(
    ("path", "stored"),
    [
        ("/v1/notes", "/v1/notes"),
        ("/notes/17/tags", "/notes/*/tags"),
        ("/reset/9f8e7d6c5b4a", "/reset/*"),
        ("/users/ada%40example.com", "/users/*"),
        ("/cart;jsessionid=abc", "/*"),
    ],
)
def test_a_stored_path_has_no_id_or_token(path, stored):
    assert general_path(path) == stored


def test_a_quoted_error_has_no_query_or_password():
    line = first_line("Error: refused at http://ada:hunter2@localhost/a?key=s3cret#top\nCall log")
    assert "localhost/a" in line
    assert [word for word in ("hunter2", "s3cret", "Call log") if word in line] == []
