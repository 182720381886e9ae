import pytest

from suitewise_probe.skip import probe_skip
from suitewise_probe.trials import Case
from tests.support.checks import IMPORT
from tests.support.probing import left_out, only_test, passing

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


@pytest.mark.parametrize(
    ("above", "body", "keys"),
    [
        ("", f"const save = async () => {{ await {SAVE}; {CHECK} }}; await save(); await save();", ("call 0", "call 2")),
        (f"async function save(page) {{ await {SAVE}; }}", f"await save(page); await save(page); {CHECK}", ("call 1",)),
        (f"async function press(page) {{ await {SAVE}; }} async function save(page) {{ await press(page); await press(page); }}", f"await save(page); {CHECK}", ("call 1",)),
    ],
)  # fmt: skip
def test_it_is_left_out_each_time_that_its_line_in_the_test_runs(tmp_path, above, body, keys):
    spec = f"{IMPORT}{above}\ntest('saves', async ({{ page }}) => {{ {body} }});"
    test = only_test(tmp_path, {"a.spec.ts": spec})
    trial = next(probe_skip(Case("id", test, 2, "", False, ()), passing(test)))
    assert trial.order.leave_out == keys


def test_an_action_in_a_hook_is_never_left_out(tmp_path):
    spec = f"""{IMPORT}test.beforeEach(async ({{ page }}) => {{ {OTHER} }});
        test('shows', async ({{ page }}) => {{ {CHECK} }});"""
    assert left_out(tmp_path, {"a.spec.ts": spec}) is None
