"""A sleep is known by its length, a `.only` by its test, and unread code excuses only itself.

Each case is put to the hook and to `check --since`, which must agree.
"""

import json

import pytest

from tests.support.commits import IMPORT, SLEEP, SPEC, one_test, spec, suite

OTHER = "tests/search.spec.ts"
TIMES = "shared/times.ts"
REASONED = "// suitewise-disable-next-line WAIT-001 -- the canvas fade gives no signal"
FILL = "await page.getByLabel('Name').fill('x');"
BROKEN = "const = ;\n"
NAP = "const nap = (s: number) => new Promise((done) => setTimeout(done, s * 1000));\n"


def new_findings(tmp_path, before, after):
    before, after = ({SPEC: each} if isinstance(each, str) else each for each in (before, after))
    repo = suite(tmp_path, before)
    repo.stage(after)
    text = repo.run("check", "--since", "HEAD", "--json").text
    document, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
    errors = [found for found in document["findings"] if found["severity"] == "error"]
    listed = [f"{found['ruleId']} {found['path']}:{found['line']}" for found in errors]
    assert repo.blockers() == repo.blockers(*after) == listed
    return [entry.replace(f" {SPEC}", "") for entry in listed]


def wait(length):
    return f"await page.waitForTimeout({length});"


def holding(**bodies):
    return IMPORT + "".join(one_test(title, *lines) for title, lines in bodies.items())


def only(title, text):
    return text.replace(f"test('{title}'", f"test.only('{title}'")


TWO = holding(a=[], b=[])
CASES = {
    "separators": (spec(wait(2000)), spec(wait("2_000")), []),
    "a product": (spec(wait(2000)), spec(wait("2 * 1000")), []),
    "named": (spec(wait(2000)), spec("const SAVE_MS = 2000;", wait("SAVE_MS")), []),
    "shorter": (spec(wait(2000)), spec(wait(200)), []),
    "shorter, in a renamed test": (holding(a=[wait(2000)]), holding(b=[wait(200)]), []),
    "shorter, among new steps": (spec(wait(2000)), spec(FILL, wait(200), FILL), []),
    "all halved": (spec(wait(1000), FILL, wait(500)), spec(wait(500), FILL, wait(250)), []),
    "all halved, in several tests and files": (
        {SPEC: holding(a=[wait(1000)], b=[wait(500)]), OTHER: holding(c=[wait(2000)])},
        {SPEC: holding(a=[wait(500)], b=[wait(250)]), OTHER: holding(c=[wait(1000)])},
        [],
    ),
    "put in a wrapper": (spec(wait(2000)), spec("await nap(2);") + NAP, []),
    "respelled and moved": (
        {SPEC: spec(wait(2000)), OTHER: spec()}, {SPEC: spec(), OTHER: spec(wait("2e3"))}, [],
    ),
    "of unknown length": (spec(wait("other()")), spec(FILL, wait("other()")), []),
    "longer": (spec(wait(2000)), spec(wait(2001)), ["WAIT-001:4"]),
    "longer, in a wrapper's unit": (spec(wait(2000)), spec("await nap(3);") + NAP, ["WAIT-001:4"]),
    "longer inside the wrapper": (
        spec("await nap(2);") + NAP, spec("await nap(2);") + NAP.replace("1000", "5000"), ["WAIT-001:4"],
    ),
    "longer in CI": (spec(wait(500)), spec(wait("process.env.CI ? 900 : 500")), ["WAIT-001:4"]),
    "longer through a constant": (
        spec("const ms = 100;", wait("ms")), spec("const ms = 9000;", wait("ms")), ["WAIT-001:5"],
    ),
    "one longer and one shorter": (
        spec(wait(100), FILL, wait(2000)), spec(wait(1000), FILL, wait(50)), ["WAIT-001:4"],
    ),
    "a shorter one added": (spec(wait(900)), spec(wait(100), wait(900)), ["WAIT-001:4"]),
    "one fixed, and a shorter one in another test": (
        holding(a=[wait(900)], b=[]), holding(a=[], b=[FILL, wait(100)]), ["WAIT-001:9"],
    ),
    "made unknown": (spec(wait(500)), spec(wait("other()")), ["WAIT-001:4"]),
    "taken out of its polling loop": (
        spec("while (await page.getByText('Busy').isVisible()) {", SLEEP, "}"), spec(SLEEP), ["WAIT-001:4"],
    ),
    ".only on another test": (only("a", TWO), only("b", TWO), ["HLT-101:6"]),
    ".only on a new test": (only("a", holding(a=[])), only("b", holding(b=[FILL])), ["HLT-101:2"]),
    ".only on the test that is left": (only("a", TWO), only("b", holding(b=[])), ["HLT-101:2"]),
    ".only on its namesake in another file": (
        {SPEC: only("a", TWO), OTHER: TWO}, {SPEC: TWO, OTHER: only("a", TWO)}, [f"HLT-101 {OTHER}:2"],
    ),
    ".only on a renamed test": (only("a", TWO), only("c", holding(c=[], b=[])), []),
    ".only on an edited test": (only("a", TWO), only("a", holding(b=[], a=[FILL])), []),
    ".only goes with its test": (
        {SPEC: only("a", TWO), OTHER: holding(c=[])},
        {SPEC: holding(b=[]), OTHER: only("a", holding(c=[], a=[]))},
        [],
    ),
    "beside unread code, an assertion deleted": (
        spec() + BROKEN, IMPORT + one_test("adds", ending="") + BROKEN, ["ASR-001:2"],
    ),
    "beside unread code, a suppression removed": (
        spec(REASONED, SLEEP) + BROKEN, spec(SLEEP) + BROKEN, ["WAIT-001:4"],
    ),
    "unread code mended, and a suppression removed": (
        spec(REASONED, SLEEP) + BROKEN, spec(SLEEP), ["WAIT-001:4"],
    ),
    "unread code mended": (spec("foo(]", SLEEP), spec("foo()", SLEEP), []),
    "unread code mended in a test with no assertion": (
        IMPORT + one_test("a", BROKEN, ending=""), IMPORT + one_test("a", ending=""), [],
    ),
    "small enough at last": (spec(SLEEP) + "//" + "x" * 3_000_000, spec(SLEEP), []),
    "its tests are recognised at last": (
        {SPEC: spec(SLEEP).replace("'@playwright/test'", "'./base'") + "import '@playwright/test';"},
        {"tests/base.ts": "export { test, expect } from '@playwright/test';"},
        [],
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_what_is_new(tmp_path, case):
    before, after, expected = CASES[case]
    assert new_findings(tmp_path, before, after) == expected


def using(names, source, *lines):
    return spec(*lines) + f"import {names} from '../shared/{source}';\n"


CONSTANTS = {
    "named": ("export const SAVE = 500;", {SPEC: using("{ SAVE }", "times", wait("SAVE"))}),
    "in an object": ("export const T = { save: 500 } as const;", {SPEC: using("{ T }", "times", wait("T.save"))}),
    "default": ("export default {\n  save: 500,\n};", {SPEC: using("all", "times", wait("all.save"))}),
    "enum": ("export enum T { Save = 500 }", {SPEC: using("{ T }", "times", wait("T.Save"))}),
    "static": ("export class T { static readonly SAVE = 500; }", {SPEC: using("{ T }", "times", wait("T.SAVE"))}),
    "fallback": (
        "export const SAVE = Number(process.env.SAVE ?? 500);", {SPEC: using("* as t", "times", wait("t.SAVE"))},
    ),
    "derived in another file": (
        "export const UNIT: number = 500;",
        {
            "shared/index.ts": "import { UNIT } from './times';\nexport const SAVE = 2 * UNIT;",
            SPEC: using("{ SAVE }", "index", wait("SAVE")),
        },
    ),
    "a wrapper's default": (
        "export const SAVE = 500;",
        {
            "shared/nap.ts": "import type { Page } from '@playwright/test';\nimport { SAVE } from './times';\n"
            "export const nap = (page: Page, ms = SAVE) => page.waitForTimeout(ms);",
            SPEC: using("{ nap }", "nap", "await nap(page);"),
        },
    ),
    "a wrapper that is no suite code": (
        "export const nap = (ms = 500) => new Promise((done) => setTimeout(done, ms));",
        {SPEC: using("{ nap }", "times", "await nap();")},
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CONSTANTS)
@pytest.mark.parametrize(("length", "expected"), [("9000", ["WAIT-001:4"]), ("100", [])])
def test_a_constant_that_changes_in_another_file(tmp_path, case, length, expected):
    times, users = CONSTANTS[case]
    after = {TIMES: times.replace("500", length)}
    assert new_findings(tmp_path, {TIMES: times, **users}, after) == expected


def test_a_constant_is_followed_through_a_file_whose_own_numbers_change(tmp_path):
    derived = (
        "import { UNIT } from './times';\nexport const SAVE = 2 * UNIT;\nexport const ROWS = 5;"
    )
    before = {TIMES: "export const UNIT = 500;", "shared/index.ts": derived}
    after = {path: text.replace("5", "9") for path, text in before.items()}
    before[SPEC] = using("{ SAVE }", "index", wait("SAVE"))
    assert new_findings(tmp_path, before, after) == ["WAIT-001:4"]
