from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, rule

GOOD = """
test.describe('profile', () => {
  test('shows the name', async ({ page }) => {
    await page.goto('/profile');
    await expect(page.getByRole('heading')).toHaveText('Your profile');
  });
});
"""
BAD = GOOD.replace("test.describe(", "test.describe.serial(")
MESSAGE = (
    "Serial mode chains these tests together. "
    "Let each set up what it needs, or make them steps of one test."
)


@rule(
    id="ISO-002", title="Serial execution mode", severity=WARNING, qaiq=WARNING, bad=BAD, good=GOOD
)
def serial_mode(file: SuiteFile) -> Iterator[Problem]:
    """In serial mode one failure skips every test after it and a retry repeats them all. It is
    usually there because the tests depend on each other, so none can be run alone.
    """
    for _, mark in file.declarations.serial_marks():
        yield Problem(mark, MESSAGE)
