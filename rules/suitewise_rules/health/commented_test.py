import re
from collections.abc import Iterator

from suitewise.api import INFO, Problem, Span, SuiteFile, pattern, rule, wordlists

BAD = """
// test('prints the label', async ({ page }) => {
//   await expect(page.getByRole('img')).toBeVisible();
// });
"""
GOOD = """
// The printer stub lost its driver; see SHOP-412.
test.fixme('prints the label', async ({ page }) => {
  await expect(page.getByRole('img')).toBeVisible();
});
"""
MESSAGE = "This test is commented out. Delete it, or keep it with `test.fixme` and a reason."
_DECLARATION = pattern(
    rb"^[ \t/*]*(([\w$]+)(?:\.(?:only|skip|fixme|fail))?\((?:[ \t]*\r?$|['\"`].*['\"`],.*))",
    re.MULTILINE,
)


@rule(id="HLT-103", title="Commented-out test", severity=INFO, heuristic=True, bad=BAD, good=GOOD)
def commented_test(file: SuiteFile) -> Iterator[Problem]:
    """A test in a comment appears in no report and is not compiled, so it decays unseen. A skipped
    test is at least counted, and a deleted one is still in the history.
    """
    is_example, previous_end = False, 0
    for comment in file.comments:
        if file.source.data[previous_end : comment.start].strip():
            is_example = False
        previous_end = comment.end
        if "(" not in comment.text and "xample" not in comment.text and "sage" not in comment.text:
            continue
        is_example = is_example or wordlists.DOCUMENTATION.search(comment.text) is not None
        if is_example or (comment.text.startswith("*") and not file.tests):
            continue
        body = file.source.data[comment.start : comment.end]
        for found in _DECLARATION.finditer(body):
            if file.is_test_object(found[2].decode()):
                start = comment.start + found.start(1)
                yield Problem(Span(start, start + len(found[1].rstrip())), MESSAGE)
