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
    block: list[str] = []
    previous_end = 0
    for comment in file.comments:
        if file.source.data[previous_end : comment.start].strip():
            block = []
        previous_end = comment.end
        block.append(comment.text)
        if "(" not in comment.text or (comment.text.startswith("*") and not file.tests):
            continue
        for found in _DECLARATION.finditer(file.source.data[comment.start : comment.end]):
            if not file.is_test_object(found[2].decode()):
                continue
            # One search for all that was read since the last.
            block = [text for text in block if wordlists.DOCUMENTATION.search(text)][:1]
            if not block:
                start = comment.start + found.start(1)
                yield Problem(Span(start, start + len(found[1].rstrip())), MESSAGE)
