from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, rule

BAD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("expect(", "expect.soft(")


@rule(id="POL-124", title="Assertion that is not soft", severity=WARNING, bad=BAD, good=GOOD)
def hard_assertion(file: SuiteFile) -> Iterator[Problem]:
    """A soft assertion lets the test go on, so that one run shows all that is wrong on a page.

    `expect.poll` and what `toPass` retries are left alone, since a soft failure is not retried.
    """
    retried = [each.subject for each in file.assertions if each.matcher == "toPass"]
    for each in file.assertions:
        is_retried = any(body and body.contains(each.expect) for body in retried)
        if not (each.is_soft or each.is_poll or is_retried):
            yield Problem(each.expect.callee, "This ends the test if it fails. Use `expect.soft`.")
