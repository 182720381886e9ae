"""A test shows the findings of the code that it reaches."""

import json

import pytest

from tests.support.checks import IMPORT, REASON
from tests.support.command_line import CONFIG
from tests.support.lsp import MARKDOWN, Editor
from tests.support.project import write_files

SPEC, PAGE = "tests/cart.spec.ts", "pages/cart.ts"
SLEEP = "await this.page.waitForTimeout(500);"
IDLE = "await this.page.waitForLoadState('networkidle');"
CHECK = "await expect(page.getByRole('main')).toBeVisible();"
FILES = {
    "package.json": "{}",
    "playwright.config.ts": CONFIG,
    PAGE: f"""import type {{ Page }} from '@playwright/test';
export class Cart {{
  constructor(readonly page: Page) {{}}
  async pay() {{
    {SLEEP}
    {IDLE}
  }}
  async open() {{ await this.page.goto('/cart'); }}
  async unused() {{ await this.page.waitForTimeout(9); }}
}}
""",
    SPEC: f"""{IMPORT}import {{ Cart }} from '../pages/cart';
test('pays', async ({{ page }}) => {{
  await new Cart(page).pay();
  await page.waitForTimeout(7);
  {CHECK}
}});
test('opens', async ({{ page }}) => {{
  await new Cart(page).open();
  {CHECK}
}});
test.skip('later', async ({{ page }}) => {{ await new Cart(page).pay(); }});
test.describe('slowly', () => {{
  test.beforeEach(async ({{ page }}) => {{ await page.waitForTimeout(8); }});
  test('waits', async ({{ page }}) => {{ {CHECK} }});
}});
""",
}


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path / "a suite é", FILES)


def hints(editor, spec, last_line=99):
    start, end = ({"line": line, "character": 0} for line in (0, last_line))
    found = editor.ask("inlayHint", spec, range={"start": start, "end": end})
    return {each["position"]["line"] + 1: each["label"] for each in found}


def test_each_test_says_what_it_reaches_outside_its_own_lines(editor, project):
    editor.open(spec := project / SPEC)
    assert hints(editor, spec) == {3: "inherits 1 error, 1 warning", 15: "inherits 1 error"}
    assert list(hints(editor, spec, last_line=9)) == [3]
    rows = editor.hover(spec, "pa|ys")["value"].partition("\n\n")[0].split("  \n")
    assert rows[0] == "**Inherits** 1 error, 1 warning" and len(rows) == 3
    assert rows[1].startswith("WAIT-001") and f"{(project / PAGE).as_uri()}#L5," in rows[1]
    assert "Inherits" not in editor.hover(spec, "ope|ns")["value"]


def test_info_findings_do_not_shout(editor, project):
    (project / "suitewise.config.json").write_text(json.dumps({"rules": {"WAIT-001": "info"}}))
    shown = editor.open(spec := project / SPEC)
    assert {each["severity"] for each in shown if each["code"] == "WAIT-001"} == {4}
    assert hints(editor, spec) == {3: "inherits 1 warning"}
    assert "**Inherits** 1 warning, 1 hint" in editor.hover(spec, "pa|ys")["value"]


def test_the_editor_is_told_to_ask_again_when_a_helper_changes(project):
    spec, page = project / SPEC, project / PAGE
    capabilities = {**MARKDOWN, "workspace": {"inlayHint": {"refreshSupport": True}}}

    def becomes(label):
        editor.until(lambda: "workspace/inlayHint/refresh" in str(editor.received))
        editor.received.clear()
        assert hints(editor, spec)[3] == label

    with Editor(project, capabilities=capabilities) as editor:
        editor.open(spec)
        assert hints(editor, spec)[3] == "inherits 1 error, 1 warning"
        directive = f"// suitewise-disable-next-line WAIT-001 -- {REASON}\n"
        page.write_text(FILES[PAGE].replace(SLEEP, directive + SLEEP))
        becomes("inherits 1 warning")
        editor.open(page, FILES[PAGE].replace(IDLE, ""))
        becomes("inherits 1 error")
