"""What is not understood is said, by every report, and changes no verdict."""

import json

import pytest

from suitewise import Workspace
from suitewise_rules import RULES
from tests.support.commits import IMPORT, SLEEP, SPEC, spec, suite
from tests.support.project import run_cli, write_files

LOST = "import { seed } from './lost';\n"
BLIND = LOST + spec("await seed.users();", "await seed.orders();")


def check(root, files):
    return Workspace(write_files(root, files), RULES).check()


@pytest.mark.parametrize(
    ("head", "line", "cause"),
    [
        (LOST, "await seed();", ("import", "seed", 2)),
        ("import Axe from 'axe';\n", "await new Axe().scan();", ("import", "Axe", 2)),
        ("const { seed } = require('./lost');\n", "await seed();", ("import", "seed", 2)),
        (LOST + "const db = seed().db;\n", "await db.wipe();", ("import", "seed", 2)),
        ("", "await shop.open();", ("fixture", "store", 2)),
        ("async function f(x) { await x.open(); }\n", "", ("parameter", "x", 2)),
        ("let later;\n", "await later.open();", ("variable", "later", 2)),
        ("", "await driver.open();", ("global", "driver", 3)),
        ("", "await page.menu.open();", ("member", "page.menu", 3)),
        ("", "await page.getByText('hunter2').x.y();", ("member", "page.getByText().x", 3)),
        ("function* each() {}\n", "await each().next();", ("result of", "each()", 2)),
        ("", "await expect(page).toGlow();", ("matcher", "toGlow", 3)),
    ],
)
def test_the_first_unknown_thing_on_the_way_to_a_call_is_named(tmp_path, head, line, cause):
    body = f"test('a', async ({{ page, store: shop }}) => {{\n{line}\nawait page.goto('/');\n}});"
    calls, resolved, unresolved = check(tmp_path, {SPEC: IMPORT + head + body}).understood
    assert (calls, resolved) == (2, 1)
    assert [(each.kind, each.name, each.line) for each in unresolved] == [cause]


def test_the_language_and_node_are_understood_and_browser_code_is_not_counted(tmp_path):
    text = "import fs from 'node:fs/promises';\n" + spec(
        "await fs.rm('x');", "await fetch('/');", "await page.evaluate(async () => await app.go());"
    )
    assert check(tmp_path, {SPEC: text}).understood == (5, 5, ())


def test_causes_add_up_over_files_and_the_worst_comes_first(tmp_path):
    other = LOST + spec("await seed();", "await a.b();", "await a.c();")
    unresolved = check(tmp_path, {SPEC: BLIND, "tests/a.spec.ts": other}).understood.unresolved
    assert [(each.name, each.calls) for each in unresolved] == [("seed", 3), ("a", 2)]
    assert unresolved[0].path == str(tmp_path / SPEC)


@pytest.mark.parametrize(
    ("statement", "is_listed"),
    [
        ("import { seed } from './lost';", True),
        ("import { seed } from '@/lost';", True),
        ("import { seed } from '@kit/lost';", True),
        ("import { seed } from './barrel';", True),
        ("const seed = require('../lost');", True),
        ("import seed from './rows.json';", False),
        ("import seed from './rows.json?raw';", False),
        ("import seed from 'cluster';", False),
        ("import seed from '@acme/undeclared';", False),
        ("import seed from '../node_modules/seed';", False),
    ],
)
def test_a_local_import_that_leads_nowhere_is_listed(tmp_path, statement, is_listed):
    files = {
        SPEC: f"{statement}\n{spec('await seed();')}",
        "package.json": "{}",
        "tsconfig.json": '{"compilerOptions": {"paths": {"@kit/*": ["./kit/*"]}}}',
        "tests/barrel.ts": "export * from './lost';",
        "tests/rows.json": "[]",
    }
    reasons = [each.reason for each in check(tmp_path, files).skipped]
    assert len(reasons) == is_listed
    assert all("leads nowhere: `seed` from" in each and "line 1" in each for each in reasons)


def test_tests_that_are_not_recognised_are_listed_beside_those_that_are(tmp_path):
    scenario = "scenario('b', async ({ shop }) => { await shop.open(); });\n"
    report = check(tmp_path, {SPEC: f"import {{ scenario }} from 'kit';\n{spec()}{scenario}"})
    assert [each.reason for each in report.skipped] == [
        "`scenario` on line 7 cannot be followed to Playwright's `test`, so its tests are not known"
    ]
    assert [each[:2] for each in report.understood.unresolved] == [("import", "scenario")]


@pytest.mark.parametrize("command", ["check", "score", "audit", "scan"])
def test_every_report_says_it_and_exits_as_before(tmp_path, command):
    write_files(tmp_path, {SPEC: BLIND})
    text, data = (run_cli(command, *flags, ".", cwd=tmp_path) for flags in ((), ("--json",)))
    assert (text.returncode, data.returncode) == (0, 0)
    assert "Understood 2 of 4 awaited calls (50%)" in " ".join(text.stdout.split())
    document = json.loads(data.stdout)
    document = document.get("stats", document)
    assert document["understood"] == {"calls": 4, "resolved": 2}
    assert document["unresolved"] == [
        {"kind": "import", "name": "seed", "path": SPEC, "line": 1, "calls": 2}
    ]


def test_the_hook_names_a_lost_import_and_neither_blocks_nor_excuses_for_it(tmp_path):
    page = "export class Cart { open(page) {} }"
    text = f"import {{ Cart }} from './cart';\n{LOST}{spec('new Cart().open(page);')}"
    repo = suite(tmp_path, {SPEC: text, "tests/cart.ts": page})
    repo.stage({SPEC: f"{text}\n"})
    outcome = repo.run("hook")
    assert (outcome.code, "leads nowhere" in outcome.text) == (0, True)
    repo.stage(
        {SPEC: f"{text}\n\n", "tests/cart.ts": page.replace("{}", "{ return page.reload(); }")}
    )
    assert repo.blockers() == [f"WAIT-102 {SPEC}:6"]
    repo.commit()
    repo.stage({SPEC: text.replace("new Cart().open(page);", SLEEP)})
    assert repo.blockers() == [f"WAIT-001 {SPEC}:6"]


@pytest.mark.parametrize(("source", "skipped"), [("@acme/kit", 0), ("@pages/cart", 1)])
def test_a_wide_alias_takes_no_listed_package(tmp_path, source, skipped):
    files = {
        "package.json": '{"devDependencies": {"@playwright/test": "1", "@acme/kit": "1"}}',
        "tsconfig.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"@*": ["src/*"]}}}',
        "a.spec.ts": f"{IMPORT}import {{ open }} from '{source}';\ntest('t', () => open());",
    }
    assert len(Workspace(write_files(tmp_path, files), RULES).check().skipped) == skipped
