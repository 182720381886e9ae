from collections import Counter
from collections.abc import Collection, Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, nodes, rule, time_limits

BAD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid', { timeout: 15_000 });
});
"""
GOOD = """
const BANK_ANSWERS_MS = 15_000;

test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid', { timeout: BANK_ANSWERS_MS });
});
"""


@rule(
    id="POL-106",
    title="Time limit with no name",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={
        "allow": Option("numbers", "Milliseconds that need no name.", ()),
        "min_uses": Option("limit", "Only a number that a file has this often.", 1),
    },
)
def unnamed_time_limit(
    file: SuiteFile, allow: Collection[float], min_uses: int | None
) -> Iterator[Problem]:
    """A bare number says nothing of what is waited for, and has to be changed in every place.

    The Playwright config is left alone.
    """
    limits = () if file.configures_ci else file.shared(time_limits)
    bare = [each for each in limits if _is_bare(each.given) and each.milliseconds not in allow]
    uses = Counter(each.milliseconds for each in bare)
    for each in bare:
        if uses[each.milliseconds] >= (min_uses or 0):
            yield Problem(each.given, "This time limit is a bare number. Name it in a constant.")


def _is_bare(given: nodes.Node) -> bool:
    return all(isinstance(each, (nodes.Number, nodes.Binary, nodes.Unary)) for each in given.walk())
