import json

from tests.support.mcp import call, mcp_client
from tests.support.project import write_files
from tests.support.small_suite import REASON, SLEEP, spec

SELECTOR = "await page.locator('div.cart > ul.lines > li.line:nth-child(2) > a.remove').click();"
SILENCED = f"// suitewise-disable-next-line WAIT-001 -- {REASON}"


def places(entries):
    return [(entry["ruleId"], entry["path"], entry["line"]) for entry in entries]


async def pages(client, **arguments):
    found = [await call(client, "scan", **arguments)]
    while cursor := found[-1].get("nextCursor"):
        found.append(await call(client, "scan", **arguments, cursor=cursor))
    return found


async def test_pages_are_short_and_together_hold_everything(project):
    text = spec(*[SLEEP, SELECTOR, SILENCED, SLEEP] * 40)
    write_files(project, {"tests/a.spec.ts": text, f"tests/{'deep/' * 100}b.spec.ts": text})
    async with mcp_client(project) as client:
        whole, paged = await call(client, "scan"), await pages(client, limit=50)
    assert not whole.keys() & {"totals", "nextCursor"} and "rationale" in whole["findings"][0]
    assert len(paged[0]["findings"]) == 50
    for key in ("findings", "suppressed"):
        assert places(entry for page in paged for entry in page[key]) == places(whole[key])
    for page in paged:
        assert len(json.dumps(page, ensure_ascii=False, separators=(",", ":"))) < 25_000
        assert page["hygieneScore"] == whole["hygieneScore"] and page["openQuestions"]
        assert page["totals"]["findings"] == len(whole["findings"])
        assert page["totals"]["byRule"]["WAIT-001"] == page["totals"]["suppressed"] == 80


async def test_filters(project):
    write_files(project, {"tests/a.spec.ts": spec(SLEEP, SELECTOR, SILENCED, SLEEP)})
    async with mcp_client(project) as client:
        whole = (await call(client, "scan"))["findings"]
        errors = await call(client, "scan", severity="error")
        family = await call(client, "scan", rules=["loc"])
        none = await call(client, "scan", rules=["ASR-001"])
    assert places(errors["findings"]) == places(f for f in whole if f["severity"] == "error")
    assert 0 < errors["totals"]["findings"] < errors["totals"]["unfiltered"] == len(whole)
    assert {entry["ruleId"][:3] for entry in family["findings"]} == {"LOC"}
    assert (len(errors["suppressed"]), len(family["suppressed"])) == (1, 0)
    assert none["findings"] == [] and "nextCursor" not in none


async def test_bad_arguments_and_an_outdated_cursor_are_refused(project):
    write_files(project, {"tests/a.spec.ts": spec(SLEEP, SLEEP, SLEEP)})
    async with mcp_client(project) as client:
        cursor = (await call(client, "scan", limit=1))["nextCursor"]
        write_files(project, {"tests/a.spec.ts": spec(SLEEP, SLEEP)})
        for arguments, said in [
            ({"cursor": cursor}, "start again"),
            ({"cursor": "2"}, "not the nextCursor"),
            ({"limit": 0}, "limit: Input should be greater"),
            ({"severity": "fatal"}, "'error', 'warning' or 'info'"),
            ({"rules": ["WAIT-01"]}, 'did you mean "WAIT-001"'),
        ]:
            assert said in (await call(client, "scan", **arguments))["error"]
