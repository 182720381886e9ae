from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, method_span, rule

BAD = """
test('refuses a bad price', () => {
  expect(() => BigInt('ten')).toThrow();
});
"""
GOOD = BAD.replace("toThrow()", "toThrow('Cannot convert')")


@rule(id="POL-125", title="toThrow that takes any error", severity=WARNING, bad=BAD, good=GOOD)
def any_error(file: SuiteFile) -> Iterator[Problem]:
    """A bare `toThrow()` is content with any error, even one from a slip in the test itself."""
    for each in file.assertions:
        is_throw = each.matcher in ("toThrow", "toThrowError") and not each.is_negated
        if is_throw and each.call and not each.call.args:
            yield Problem(method_span(each.call), "Any error passes this. Give its message.")
