"""The example application's tests all pass. One probe has to sort them, and mend their sleep."""

from tests.support.command_line import suitewise
from tests.support.probing import contents, example, line_of, probe


def test_the_tests_are_sorted_and_the_sleep_is_replaced(tmp_path):
    root = example(tmp_path)
    before = contents(root)
    report = probe(root, "--fix")

    assert (report["probed"], report["notProbed"]) == (4, [])
    assert [
        (each["ruleId"], line_of(root, each), each["message"].partition(",")[0])
        for each in report["findings"]
    ] == [
        ("RUN-101", "await page.reload();", "Reloads while POST /api/notes is still under way"),
        (
            "RUN-102",
            "await page.getByLabel('Search').fill('Tea');",
            "Still passes without this fill. Check something that only it brings about.",
        ),
    ]
    checked = suitewise("check", "--json", cwd=root).json["findings"]
    assert [each for each in checked if each["dimension"] == "run-evidence"] == report["findings"]
    assert "search=" not in (root / ".suitewise/probes.json").read_text()

    after = contents(root)
    old, new = (files.pop("pages/notes-page.ts").decode() for files in (before, after))
    assert after == before
    assert new == old.replace("this.page.waitForTimeout(1500)", "notesResponse").replace(
        "  async clear() {\n",
        """\
  async clear() {
    const notesResponse = this.page.waitForResponse(
      (response) =>
        response.request().method() === 'DELETE' &&
        new URL(response.url()).pathname === '/api/notes',
    );
""",
    )
