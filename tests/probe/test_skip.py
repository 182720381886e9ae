import pytest

from tests.support.checks import IMPORT
from tests.support.probing import left_out

SAVE = "page.getByText('Save').click()"
BLUR = "page.getByLabel('Size').blur()"
OTHER = "await page.getByText('Other').click();"
CHECK = "await expect(page.getByRole('status')).toBeVisible();"


@pytest.mark.parametrize(
    ("above", "body"),
    [
        ("", f"{OTHER} await {SAVE}; {CHECK}"),
        ("", f"await {SAVE}; await page.reload(); {CHECK}"),
        ("", f"await {SAVE}; await page.waitForURL('/done');"),
        ("", f"await {SAVE}; {CHECK} {OTHER}"),
        ("", f"try {{ await {SAVE}; {CHECK} }} finally {{ {OTHER} {CHECK} }}"),
        ("", f"await {SAVE}; if (await page.getByText('Other').isVisible()) {OTHER} {CHECK}"),
        ("", f"await {SAVE}; await page.getByRole('row').scrollIntoViewIfNeeded(); {CHECK}"),
        (f"test.afterEach(async ({{ page }}) => {{ {OTHER} {CHECK} }});", f"await {SAVE}; {CHECK}"),
        (f"async function cleanUp(page) {{ {OTHER} {CHECK} }}", f"await {SAVE}; {CHECK} await cleanUp(page);"),
        (f"async function closeDialog(page) {{ await {SAVE}; }}", f"{OTHER} await closeDialog(page); {CHECK}"),
        (f"async function enter(page) {{ await {SAVE}; await {BLUR}; }}", f"await enter(page); {CHECK}"),
        (f"async function enter(page) {{ await expect.poll(async () => {{ await {SAVE}; await {BLUR}; return 1; }}).toBe(1); }}", f"await enter(page); {CHECK}"),
    ],
)  # fmt: skip
def test_the_action_that_the_test_is_about_is_left_out(tmp_path, above, body):
    spec = f"{IMPORT}{above}\ntest('saves', async ({{ page }}) => {{ {body} }});"
    assert left_out(tmp_path, {"a.spec.ts": spec}) == SAVE


@pytest.mark.parametrize("leaving", [BLUR, "leave(page)"])
def test_a_blur_that_the_test_asks_for_is_left_out(tmp_path, leaving):
    spec = f"""{IMPORT}async function leave(page) {{ await {BLUR}; }}
        test('validates', async ({{ page }}) => {{ {OTHER} await {leaving}; {CHECK} }});"""
    assert left_out(tmp_path, {"a.spec.ts": spec}) == BLUR


def test_an_action_in_a_hook_is_never_left_out(tmp_path):
    spec = f"""{IMPORT}test.beforeEach(async ({{ page }}) => {{ {OTHER} }});
        test('shows', async ({{ page }}) => {{ {CHECK} }});"""
    assert left_out(tmp_path, {"a.spec.ts": spec}) is None
