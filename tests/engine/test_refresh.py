"""A workspace that is kept open agrees with a new one after every change."""

import gc

import pytest

from suitewise import Workspace
from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from suitewise.syntax.nodes import Node
from suitewise_rules import RULES
from tests.support.project import write_files

SPEC = """import { test } from '@kit/fixtures';
test('adds', async ({ cart }) => { await cart.add(); });
"""
FIXTURES = """import { test as base } from '@playwright/test';
import { Cart } from './cart';
export const test = base.extend({ cart: async ({ page }, use) => use(new Cart(page)) });
"""
CART = """import { confirm } from './confirm';
export class Cart {
  constructor(page) { this.page = page; }
  async add() { await confirm(this.page); }
}
"""
IDLE = "export async function confirm(page) { await page.goto('/'); }\n"
ASSERTING = """import { expect } from '@playwright/test';
export async function confirm(page) { await expect(page).toHaveURL('/'); }
"""
FILES = {
    "tsconfig.json": '{"compilerOptions": {"paths": {"@kit/*": ["./kit/*"]}}}',
    "playwright.config.ts": "export default { testDir: 'tests' };\n",
    "tests/a.spec.ts": SPEC,
    "kit/fixtures.ts": FIXTURES,
    "kit/cart.js": CART,
    "kit/confirm.ts": IDLE,
}
CHANGES = {
    "a helper three imports away": ({"kit/confirm.ts": ASSERTING}, set()),
    "a file that takes precedence appears": ({"kit/confirm.js": ASSERTING}, set()),
    "a helper goes": ({"kit/confirm.ts": None}, set()),
    "an alias changes": ({"tsconfig.json": "{}"}, set()),
    "the fixtures stop being Playwright's": ({"kit/fixtures.ts": "export const test = 1;"}, set()),
    "a config appears": ({"suitewise.config.json": '{"rules": {"ASR-001": "off"}}'}, set()),
    "the Playwright config goes": ({"playwright.config.ts": None}, {"ASR-001", "CI-005"}),
    "the spec becomes a setup project": (
        {"playwright.config.ts": "export default { projects: [{ name: 'setup', testMatch: 'a.spec.ts' }] };"},
        set(),
    ),
}  # fmt: skip


def rule_ids(workspace):
    return {finding.rule_id for finding in workspace.check_file("tests/a.spec.ts").findings}


@pytest.mark.parametrize(("change", "wanted"), CHANGES.values(), ids=CHANGES)
def test_a_change_on_disk_is_noticed_and_so_is_undoing_it(tmp_path, change, wanted):
    write_files(tmp_path, FILES)
    workspace = Workspace(tmp_path, RULES, watch=True)
    assert rule_ids(workspace) == {"ASR-001"}
    for files, expected in ((change, wanted), ({n: FILES.get(n) for n in change}, {"ASR-001"})):
        for name, text in files.items():
            (tmp_path / name).unlink(missing_ok=True)
            write_files(tmp_path, {} if text is None else {name: text})
        affected = workspace.refresh()
        assert affected is None or str(tmp_path / "tests/a.spec.ts") in affected
        assert rule_ids(workspace) == expected == rule_ids(Workspace(tmp_path, RULES))


def test_an_edit_to_a_spec_affects_nothing_else_and_leaves_nothing_behind(tmp_path):
    write_files(tmp_path, FILES)
    overlay, path = Overlay(Disk()), str(tmp_path / "tests/a.spec.ts")
    workspace = Workspace(tmp_path, RULES, files=overlay, watch=True)

    def nodes_after(edits):
        for edit in range(edits):
            overlay.set(path, f"{SPEC}// {edit} {edits}\n")
            assert workspace.refresh() == {path}
            assert rule_ids(workspace) == {"ASR-001"}
        gc.collect()
        return sum(isinstance(each, Node) for each in gc.get_objects())

    rule_ids(workspace)
    # Nodes that an earlier test left in this process may go meanwhile.
    assert nodes_after(3) >= nodes_after(40)


def test_only_the_files_that_a_question_needs_are_read(tmp_path):
    unused = {f"kit/page{n}.ts": f"export class Page{n} {{}}" for n in range(5)}
    imports = "".join(f"import {{ Page{n} }} from './page{n}';\n" for n in range(5))
    write_files(tmp_path, {**FILES, **unused, "kit/fixtures.ts": imports + FIXTURES})
    read = []

    class Recording(Disk):
        def read(self, path, *limit):
            read.append(path.removeprefix(f"{tmp_path}/"))
            return super().read(path, *limit)

    assert rule_ids(Workspace(tmp_path, RULES, files=Recording())) == {"ASR-001"}
    assert set(read) == set(FILES)


def test_an_edit_to_a_cucumber_hook_reaches_the_steps_that_use_the_world(tmp_path):
    head = "import { Before, When } from '@cucumber/cucumber';\n"
    hooks = f"""{head}import {{ chromium }} from '@playwright/test';
Before(async function () {{ this.tab = await (await chromium.launch()).newPage(); }});"""
    steps = f"{head}When('I return', async function () {{ this.tab.reload(); }});"
    files = {"package.json": "{}", "support/hooks.ts": hooks, "tests/a.spec.ts": steps}
    write_files(tmp_path, files)
    overlay = Overlay(Disk())
    workspace = Workspace(tmp_path, RULES, files=overlay, watch=True)
    assert rule_ids(workspace) == {"WAIT-102"}
    overlay.set(str(tmp_path / "support/hooks.ts"), hooks.replace("this.tab", "this.other"))
    assert str(tmp_path / "tests/a.spec.ts") in workspace.refresh()
    assert rule_ids(workspace) == set()
