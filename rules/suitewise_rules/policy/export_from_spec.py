from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, flow, nodes, rule

BAD = """
export const CARD = '4242 4242 4242 4242';

test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("export ", "")


@rule(id="POL-123", title="Export from a spec", severity=WARNING, bad=BAD, good=GOOD)
def export_from_spec(file: SuiteFile) -> Iterator[Problem]:
    """Playwright refuses to run a spec that imports another, so what a spec exports invites a
    failure.

    A file whose tests are all declared by its functions is no spec.
    """
    if not any(flow.runs_on_load(each.call) for each in (*file.tests, *file.describes)):
        return
    for each in file.script.root.items:
        is_export = isinstance(each, nodes.Group) and each.kind == "export"
        if is_export or file.source.slice(each).startswith(("module.exports", "exports.")):
            head = file.source.first_line(each)
            yield Problem(head, "A spec exports this. Move it to a file with no tests.")
