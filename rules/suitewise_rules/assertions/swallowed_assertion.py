from collections.abc import Iterator

from suitewise.api import (
    ERROR,
    WARNING,
    Problem,
    SuiteFile,
    is_global_set_up,
    method_span,
    rule,
    swallowed_assertions,
)

BAD = """
test('refunds the order', async ({ page }) => {
  try {
    await expect(page.getByRole('status')).toHaveText('Refunded');
  } catch (error) {
    console.log('no refund yet', error);
  }
});
"""
GOOD = """
test('refunds the order', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Refunded');
});
"""


@rule(id="ASR-103", title="Swallowed assertion", severity=ERROR, bad=BAD, good=GOOD)
def swallowed_assertion(file: SuiteFile) -> Iterator[Problem]:
    """An assertion fails by throwing. Under a `catch` that carries on, the test passes all the
    same.

    Helpers that assert count too, except those that clean up or dismiss something. A failure that
    is rethrown, asserted again, retried, recorded for a later check or turned into a return value
    is left alone, as is `expect.soft`, which does not throw. It is a warning where the test has
    another check that can fail, or never runs; in global set-up; and as a wait in a race, or in
    a helper that acts, returns a value or is named for waiting.
    """
    advice = "Remove the `catch`, or rethrow."
    for call, site, is_optional_wait in swallowed_assertions(file):
        milder = ERROR if file.rests_on(call) and not is_global_set_up(file) else WARNING
        if is_optional_wait:
            message = (
                "A `catch` makes this wait optional, so the test goes on whether or not it held."
            )
            yield Problem(call, message, max_severity=WARNING)
        elif site.node is call:
            yield Problem(
                call, f"A `catch` hides this assertion's failure. {advice}", milder=milder
            )
        else:
            message = f"`{call.name}` asserts, and a `catch` hides its failure. {advice}"
            causes = file.cause(site, "It asserts here.")
            yield Problem(method_span(call), message, causes=causes, milder=milder)
