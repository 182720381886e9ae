from collections.abc import Iterator

from suitewise.api import ERROR, Problem, SuiteFile, flow, nodes, rule

BAD = """
test('greets the member', async ({ page }) => {
  await page.getByText('Welcome back');
  await expect(page).toHaveURL('/home');
});
"""
GOOD = BAD.replace(
    "page.getByText('Welcome back')", "expect(page.getByText('Welcome back')).toBeVisible()"
)
MESSAGE = (
    "This builds a locator and discards it, so nothing is looked up. "
    "Act on it, or assert with `await expect(locator).toBeVisible()`."
)


@rule(id="LOC-102", title="Discarded locator", severity=ERROR, bad=BAD, good=GOOD)
def discarded_locator(file: SuiteFile) -> Iterator[Problem]:
    """A locator only describes an element. On a line of its own, awaited or not, it looks like a
    check or a wait but never touches the page, and passes when the element is missing.
    """
    for node in file.discarded:
        if isinstance(node, nodes.Call):
            helper, api = file.helper(node), file.api(node)
            # A helper that does something else as well may be called for that.
            is_lookup = api is not None and not api.is_async
            only_builds = helper.only_returns and not helper.is_async if helper else is_lookup
        else:
            helper, only_builds = None, isinstance(node, nodes.Member)
        if (
            only_builds
            and file.is_a(node, "Locator", "FrameLocator")
            and not _is_meant_to_throw(node)
        ):
            causes = file.cause(
                file.definition(node) if helper else None, "It only builds a locator."
            )
            yield Problem(node, MESSAGE, causes=causes)


def _is_meant_to_throw(node: nodes.Node) -> bool:
    """Building a locator checks its arguments, which a test of a library may be about."""
    attempt, function = flow.catching_try(node), node.enclosing_function()
    if attempt is not None and not any(
        isinstance(each, nodes.Await) for each in attempt.body.walk()
    ):
        return True
    return (
        function is not None
        and isinstance(function.parent, nodes.Call)
        and function.parent.name == "expect"
        and not function.is_async
    )
