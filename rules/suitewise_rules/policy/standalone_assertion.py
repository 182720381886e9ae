from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, flow, rule

BAD = """
test.describe('checkout', () => {
  expect(process.env.SHOP_URL).toBeTruthy();
});
"""
GOOD = """
test.describe('checkout', () => {
  test.beforeAll(async () => {
    expect(process.env.SHOP_URL).toBeTruthy();
  });
});
"""


@rule(id="POL-122", title="Assertion outside a test", severity=WARNING, bad=BAD, good=GOOD)
def standalone_assertion(file: SuiteFile) -> Iterator[Problem]:
    """An assertion at the top of a file or of a describe runs while tests are collected, and if it
    fails there, none of them runs.
    """
    describes = {each.function for each in file.describes if each.function}
    for each in file.assertions:
        if flow.runs_on_load(each.expect, describes):
            yield Problem(each.whole, "This assertion is in no test. Move it into one, or a hook.")
