"""A long spec while one of its tests is typed in."""

import pytest
from lsprotocol import types

from suitewise_server.lsp.client import Client
from suitewise_server.lsp.session import Session
from tests.support.checks import IMPORT
from tests.support.project import write_files

CONFIG = {"playwright.config.ts": "export default {};"}


def spec(tests=40, head=""):
    body = "".join(
        f"test('order {n}', async ({{ page }}) => {{\n"
        f"  await page.goto('/orders/{n}');\n"
        f"  await page.waitForTimeout({n + 1}00);\n"
        f"  await expect(page).toHaveTitle('Order {n}');\n"
        "});\n\n"
        for n in range(tests)
    )
    return f"{IMPORT}{head}\n{body}"


def added(text, line, below="  await page.goto('/orders/20');\n"):
    assert below in text
    return text.replace(below, f"{below}{line}\n")


def shown(analysis):
    return [(f.rule_id, f.severity, f.range, f.message) for f in analysis.report.findings]


@pytest.fixture
def opened(tmp_path):
    def open_text(text):
        session = Session(Client())
        session.change_folders([write_files(tmp_path, CONFIG).as_uri()])
        item = types.TextDocumentItem((tmp_path / "a.spec.ts").as_uri(), "typescript", 1, text)
        buffer = session.open(item)
        assert session.analysis(buffer).report.findings
        return session, buffer

    return open_text


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_draft_shows_what_the_whole_file_would(opened, newline):
    first = spec()
    dropped = added(first, "  page.getByText('é').click();\n")
    unchecked = dropped.replace("  await expect(page).toHaveTitle('Order 20');\n", "")
    elsewhere = unchecked.replace("  await page.waitForTimeout(400);\n", "")
    (typing, buffer), (fresh, whole) = (opened(first.replace("\n", newline)) for _ in range(2))
    seen = [shown(fresh.analysis(whole))]
    for text in (dropped, unchecked, elsewhere):
        typing.edit(buffer, text.replace("\n", newline), 2)
        fresh.edit(whole, text.replace("\n", newline), 2)
        seen.append(shown(fresh.analysis(whole)))
        assert shown(typing.draft(buffer)) == seen[-1] != seen[-2]
    assert typing.analysis(buffer) == fresh.analysis(whole)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (spec(5), added(spec(5), "  page.reload();", "  await page.goto('/orders/2');\n")),
        (spec(), spec(head="const base = '/';")),
        (spec(), spec().replace("'order 20'", "'order 21'")),
        (spec(), spec().replace("(400)", "(1)").replace("(900)", "(1)")),
        (spec(), spec()),
    ],
    ids=["a short file", "outside any test", "in a title", "in two tests", "no change"],
)
def test_other_edits_get_no_draft(opened, before, after):
    session, buffer = opened(before)
    session.edit(buffer, after, 2)
    assert session.draft(buffer) is None


def test_a_test_whose_findings_rest_on_another_gets_no_draft(opened):
    twins = spec().replace("'order 20'", "'order 3'")
    session, buffer = opened(twins)
    session.edit(buffer, added(twins, "  await page.reload();"), 2)
    assert session.draft(buffer) is None


def test_a_suppression_for_the_file_holds_in_a_draft_from_another_test(opened):
    directive = "  // suitewise-disable-file WAIT-102 -- these calls are raced on purpose"
    text = added(spec(), directive, "  await page.goto('/orders/2');\n")
    session, buffer = opened(text)
    session.edit(buffer, added(text, "  page.reload();"), 2)
    assert "WAIT-102" not in {found.rule_id for found in session.draft(buffer).report.findings}


def test_what_a_draft_cannot_see_comes_when_the_typing_pauses(editor, project):
    file = project / "long.spec.ts"
    text = added(
        spec(head="let id;"), "  await page.goto(id);", "  await page.goto('/orders/30');\n"
    )
    editor.open(file, text)
    editor.change(file, added(text, "  id = page.url(); page.reload();"))
    assert "WAIT-102" in editor.codes(file)
    assert "ISO-001" not in editor.codes(file)
    editor.until(lambda: "ISO-001" in editor.codes(file))
    assert "WAIT-102" in editor.codes(file)


def test_a_quick_fix_comes_from_the_whole_file(editor, project):
    file = project / "long.spec.ts"
    editor.open(file, spec())
    editor.change(file, added(spec(), "  page.reload();"))
    assert any("await" in title for title in editor.actions(file, "page.reload"))
