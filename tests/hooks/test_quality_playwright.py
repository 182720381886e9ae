"""The quality commands on Playwright tests."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.project import git, init_repository, write_files
from tests.support.quality import IMPORT, comment, compact, quality, value

TEST = "test('undo', async ({ page }) => {\n  await page.goto('/é');\n});\n"


def write(root, code, line, note="Undo restores the item"):
    write_files(root, {"a.spec.ts": IMPORT + code})
    done = quality(root, "write", f"a.spec.ts:{line}" if line else "a.spec.ts", 4, 4, 4, 3, note)
    return done, (root / "a.spec.ts").read_bytes().decode().removeprefix(IMPORT)


def spec(*bodies, before=""):
    tests = (
        f"test('t{n}', async ({{ page }}) => {{ {body} }});\n" for n, body in enumerate(bodies)
    )
    return IMPORT + "".join(tests) + before


@settings(max_examples=40)
@given(
    st.text('a é🙂"\\*/`$', min_size=1).map(str.strip).filter(bool),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "  ", "\t"]),
)
def test_writing_adds_one_line_and_then_nothing(note, newline, encoding, indent):
    def saved(*lines):
        return (
            "".join((IMPORT, *lines, indent, TEST.rstrip())).replace("\n", newline).encode(encoding)
        )

    with tempfile.TemporaryDirectory() as root:
        write_files(root, {"a.spec.ts": saved()})
        for _ in range(2):
            assert (
                quality(root, "write", "a.spec.ts:2", 4, 4, 4, 3, note).out == "a.spec.ts:3\t52\n"
            )
            assert Path(root, "a.spec.ts").read_bytes() == saved(
                indent, comment(note=note).replace("*/", "*\\/")
            )
        assert json.loads(quality(root, "report", "--json").out)["tests"][0]["note"] == note


def test_a_block_comment_keeps_its_form(tmp_path):
    _, written = write(tmp_path, f"/** suitewise-quality {{broken}} */\n{TEST}", 3, "a */ b")
    escaped = compact(value(note="a */ b")).replace("*/", "*\\/")
    assert written == f"/** suitewise-quality {escaped} */\n{TEST}"


def test_directives_stay_next_to_their_line(tmp_path):
    directive = "// eslint-disable-next-line playwright/expect-expect\n"
    assert (
        write(tmp_path, f"// Undo.\n{directive}{TEST}", 5)[1]
        == f"// Undo.\n{comment()}{directive}{TEST}"
    )


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        (TEST, None, "a.spec.ts:2"),
        (TEST, 1, "no test on this line"),
        (TEST, 99, "no test on this line"),
        ("const a = 1;", 2, "no Playwright test"),
        (comment() * 2 + TEST, 4, "more than one"),
        (comment() + TEST, 5, "already scored"),
        (f"const a = `\n`; {TEST}", 3, "own line"),
        (f"/*\n*/ {TEST}", 3, "own line"),
    ],
)
def test_refusals(tmp_path, code, line, words):
    done, written = write(tmp_path, code, line, "new")
    assert (done.code, written) == (2, code) and words in done.err


def test_what_does_not_make_a_step_different(tmp_path):
    plain = "await page.getByText('a').click(); await expect(page.locator('b')).toBeVisible();"
    dressed = """test.slow();
      await test.step("go", async () => { await page
         .getByText(`a`)  /* why */ .click({ timeout: 5 }) })
      try { await expect(page.locator("b",), 'the b').toBeVisible({ timeout: 9 }) } finally {}"""
    write_files(tmp_path, {"a.spec.ts": spec(plain), "b.spec.js": spec(dressed)})
    (row,) = quality(tmp_path, "similar", "a.spec.ts:2").rows
    assert (row["jaccard"], row["scenario"], row["relation"]) == (
        "1.00",
        "b.spec.js:2",
        "same steps",
    )


def test_fixture_route_mode_and_assertions(tmp_path):
    go = "await page.goto('/');"
    around = "import { verifyCart } from './cart';\ntest.use({ locale: 'de' });\ntest.beforeEach(async ({ page }) => { await page.reload(); });"
    files = {
        "a.spec.ts": spec(go),
        "b.spec.ts": spec(f"{go} await verifyCart(page);", before=around),
        "cart.ts": IMPORT
        + "export async function verifyCart(page) { await expect(page).toHaveTitle('Cart'); }",
    }
    (row,) = quality(write_files(tmp_path, files), "similar", "a.spec.ts:2").rows
    assert [row[key] for key in ("fixture", "route", "mode", "assertions")] == [
        "subset",
        "same",
        "subset",
        "subset",
    ]
    assert "use locale: 'de'" in quality(tmp_path, "evidence", "b.spec.ts:2").out


@pytest.mark.parametrize(
    ("step", "difference"),
    [
        ("await page.getByText('{}').click();", "icons1 vs list22"),
        ("await menu.{}.click();", "icons1 vs list22"),
        ("await page.getByLabel('Password').fill('{}');", "**** vs ****"),
    ],
)
def test_one_value_apart(tmp_path, step, difference):
    write_files(tmp_path, {"a.spec.ts": spec(step.format("icons1"), step.format("list22"))})
    assert quality(tmp_path, "similar").column("difference") == [difference]


def test_a_password_is_in_no_output(tmp_path):
    body = "await page.getByLabel('Password').fill('hunter2x');"
    code = (
        IMPORT
        + comment(note="signs in with hunter2x")
        + f"test('uses hunter2x', async ({{ page }}) => {{ {body} }});"
    )
    root = write_files(init_repository(tmp_path), {"a.spec.ts": code})
    git(root, "add", ".")
    git(root, "commit", "--quiet", "-m", "add")
    for command in ("report", "report --json", "evidence a.spec.ts:3"):
        code, out, err = quality(root, *command.split())
        assert code == 0 and "signs in with" in out and "hunter2x" not in out + err


def test_report_and_changed_steps(tmp_path):
    other = comment(note="redo") + TEST.replace("undo", "redo")
    root = write_files(
        init_repository(tmp_path), {"e2e/cart/a.spec.ts": IMPORT + comment() + TEST + other}
    )
    git(root, "add", ".")
    git(root, "commit", "--quiet", "-m", "score")
    edited = comment() + TEST.replace("undo", "renamed").replace("/é", "/b")
    write_files(
        root, {"e2e/cart/a.spec.ts": IMPORT + other.replace("'", '"') + edited + TEST + comment()}
    )
    done = quality(root, "report", "cart")
    assert [(row["scenario"][-3:], row["score"]) for row in done.rows] == [
        ("s:3", "52"),
        ("s:7", "52"),
        (":10", "-"),
    ]
    assert done.err.count("steps changed") == 1 and "a.spec.ts:7: steps changed" in done.err
    assert "line 13 stands above no test" in done.err


CART = """import { expect, type Page } from '@playwright/test';
export class Cart {
  readonly status;
  constructor(readonly page: Page) { this.status = page.getByRole('status'); }
  row(name: string) { return this.page.getByRole('row', { name }); }
  async add(name: string) { await this.row(name).click(); await this.saw('Added'); }
  async saw(text: string) { await expect(this.status).toHaveText(text); }
  async keep(on: boolean) { if (on) await this.page.reload(); else await this.page.goBack(); }
  async unlock() { await this.page.getByLabel('Password').fill('hunter2x'); }
}
"""
WITH_CART = "import { Cart } from './cart';\n"


def relation(root, *bodies, before=WITH_CART):
    write_files(root, {"cart.ts": CART, "a.spec.ts": spec(*bodies, before=before)})
    (row,) = quality(root, "similar", "a.spec.ts:2").rows
    return row["relation"], row["difference"]


@pytest.mark.parametrize(
    ("item", "found"), [("Tea", ("same steps", "")), ("Jam", ("one value differs", "Tea vs Jam"))]
)
def test_steps_are_compared_through_page_objects(tmp_path, item, found):
    inline = f"""const row = page.getByRole('row', {{ name: '{item}' }}); await row.click();
      await expect(page.getByRole('status')).toHaveText('Added');"""
    assert (
        relation(tmp_path, "const cart = new Cart(page); await cart.add('Tea');", inline) == found
    )


def test_an_argument_that_only_picks_a_branch_still_sets_tests_apart(tmp_path):
    bodies = (f"await new Cart(page).keep({on});" for on in ("true", "false"))
    assert relation(tmp_path, *bodies) == ("one value differs", "true vs false")


def test_a_page_objects_password_is_not_shown(tmp_path):
    inline = "await page.getByLabel('Password').fill('other9pw');"
    assert relation(tmp_path, "await new Cart(page).unlock();", inline)[1] == "**** vs ****"


REFUSED = "const r = await page.request.get('/admin'); expect(r.ok()).toBe(false); expect(r.status()).toBe(401);"
SIGN_IN = "await page.request.post('/sign-in', { data: { user: 'member' } });"


@pytest.mark.parametrize(
    ("longer", "found"),
    [
        (SIGN_IN + REFUSED, "overlap"),
        (f"await new Cart(page).add('Tea'); {REFUSED}", "overlap"),
        (REFUSED + SIGN_IN, "subset"),
        (f"await new Cart(page).saw('Empty'); {REFUSED}", "subset"),
    ],
)
def test_a_test_is_no_subset_of_one_that_acts_before_their_check(tmp_path, longer, found):
    assert relation(tmp_path, REFUSED, longer)[0] == found
    assert len(quality(tmp_path, "similar").rows) == (found == "subset")


def test_a_test_with_no_check_is_no_subset_of_one_that_acts_first(tmp_path):
    assert relation(tmp_path, SIGN_IN, f"await page.goto('/new'); {SIGN_IN}")[0] == "overlap"


def test_a_hook_changes_the_case_too(tmp_path):
    hook = f"test.beforeEach(async ({{ page }}) => {{ {SIGN_IN} }});"
    longer = f"test('b', async ({{ page }}) => {{ {REFUSED} await page.reload(); }});"
    inside = f"test.describe('member', () => {{ {hook} {longer} }});"
    assert relation(tmp_path, REFUSED, before=inside)[0] == "overlap"


TITLED = (
    f"{IMPORT}test.describe('Cart', () => {{\n{TEST}}});\n{TEST.replace('undo', 'redo: twice')}"
)


@pytest.mark.parametrize(
    "name", ["undo", "Cart > undo", "a.spec.ts:undo", "a.spec.ts › Cart › undo"]
)
def test_a_title_names_a_test_however_the_lines_have_moved(tmp_path, name):
    write_files(tmp_path, {"a.spec.ts": TITLED})
    assert quality(tmp_path, "write", name, 4, 4, 4, 3, "first").out == "a.spec.ts:4\t52\n"
    assert quality(tmp_path, "write", "redo: twice", 4, 4, 4, 3, "next").out == "a.spec.ts:9\t52\n"
    assert quality(tmp_path, "report").column("title") == ["Cart > undo", "redo: twice"]


@pytest.mark.parametrize(
    ("name", "words"),
    [("undo", "2 tests have this title"), ("a.spec.ts:undoo", "did you mean 'undo'?")],
)
def test_a_title_that_names_no_one_test(tmp_path, name, words):
    write_files(tmp_path, {"a.spec.ts": TITLED, "b.spec.ts": TITLED})
    done = quality(tmp_path, "write", name, 4, 4, 4, 3, "note")
    assert done.code == 2 and words in done.err
    assert (tmp_path / "a.spec.ts").read_text() == TITLED


def test_evidence_lists_the_unit_tests_for_each_string(tmp_path):
    clicks = "await page.getByText('Restore item').click(); await page.getByText('Undone').click();"
    files = {"e2e/a.spec.ts": spec(clicks), "e2e/b.spec.ts": spec(clicks)}
    files |= {"src/cart.test.ts": "it('Restore item')", "src/undo.test.ts": "it('Undone')"}
    root = write_files(init_repository(tmp_path), files)
    git(root, "add", ".")
    git(root, "commit", "--quiet", "-m", "add")
    out = quality(root, "evidence", "e2e/a.spec.ts:t0").out
    assert '"Restore item" is also in src/cart.test.ts\n' in out
    assert '"Undone" is also in src/undo.test.ts\n' in out


GO = "await page.goto('/');"
SEE = "await expect(page).toHaveTitle('Cart');"


@pytest.mark.parametrize(
    "never",
    [
        f"await test.step.skip('later', async () => {{ {SEE} }});",
        f"if (false) {{ {SEE} }}",
        f"return; {SEE}",
    ],
)
def test_a_step_that_never_runs_is_none(tmp_path, never):
    write_files(tmp_path, {"a.spec.ts": spec(GO, GO + never)})
    (row,) = quality(tmp_path, "similar", "a.spec.ts:2").rows
    assert (row["relation"], row["mode"]) == ("same steps", "same")


@pytest.mark.parametrize(
    "files",
    [
        {"b.spec.ts": spec(GO + SEE).replace("test(", "test.skip(")},
        {"b.spec.ts": spec(f"test.fixme(); {GO}{SEE}")},
        {
            "b.spec.ts": spec(GO + SEE),
            "playwright.config.ts": "export default { testMatch: 'a.*' }",
        },
    ],
    ids=["skip", "fixme inside", "not collected"],
)
def test_a_test_that_never_runs_covers_no_other(tmp_path, files):
    write_files(tmp_path, {"a.spec.ts": spec(GO), **files})
    for done in quality(tmp_path, "similar", "a.spec.ts:2"), quality(tmp_path, "similar"):
        assert done.rows == [] and "never run: b.spec.ts:2" in done.err
    assert quality(tmp_path, "similar", "b.spec.ts:2").column("relation") == ["superset"]
    assert "Runs:         never" in quality(tmp_path, "evidence", "b.spec.ts:2").out


def test_an_imported_hook_is_read_as_one_that_is_written_out(tmp_path):
    hook = "async ({ page }) => { await page.reload(); }"
    files = {
        "a.spec.ts": spec(GO, before=f"test.beforeEach({hook});"),
        "b.spec.ts": spec(GO, before="import { reset } from './reset'; test.beforeEach(reset);"),
        "reset.ts": f"export const reset = {hook};",
    }
    assert quality(write_files(tmp_path, files), "similar").column("fixture") == ["same"]
