from collections.abc import Iterator

from suitewise.api import ERROR, WARNING, Problem, SuiteFile, fixtures_without_use, nodes, rule

BAD = """
test('pays by card', { tag: 'smoke' }, async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("'smoke'", "'@smoke'")
TOO_LATE = (
    "This is declared after an `await`, when Playwright has stopped collecting. "
    "Move the `await` into a hook."
)
WHILE_RUNNING = "Playwright throws if this is called in a test or a hook. Move it to the describe."
ONCE_UNSKIPPED = (
    "This stands in a skipped test, and Playwright would throw if that ran. "
    "For a group, write `test.describe.skip`; otherwise move this to the describe."
)
LOST = (
    "This never runs, since Playwright ignores a callback after a condition. "
    "Move it out, and put `test.skip(condition, reason)` inside it."
)
NO_USE = "This fixture never calls its `use` parameter, so its tests fail. Add `await use(value)`."


@rule(id="HLT-106", title="Broken declaration", severity=ERROR, bad=BAD, good=GOOD)
def broken_declaration(file: SuiteFile) -> Iterator[Problem]:
    """Playwright cannot run these as they are written: it collects a `describe` without waiting
    for it, refuses a hook or `test.use` inside a test and a tag that does not start with `@`, and
    fails every test whose fixture ends without calling `use`. A skipped test that holds
    declarations gets one warning.
    """
    for describe in file.describes:
        body = describe.function
        inside = body.walk(into_functions=False) if body and body.awaits else ()
        if ends := [node.end for node in inside if isinstance(node, nodes.Await)]:
            for each in (*file.tests, *file.describes, *file.hooks):
                if each.parent is describe and each.call.start >= min(ends):
                    yield Problem(each.head, TOO_LATE)
    skipped: dict[object, Problem] = {}
    for call, owner in file.declarations.made_while_running():
        # A brace that is yet to be typed puts all that follows inside its test.
        if not file.is_understood(owner.call):
            continue
        if owner.has_a_condition_for_a_title:
            yield Problem(call.callee, LOST)
        elif owner.says_skip:
            skipped.setdefault(owner, Problem(call.callee, ONCE_UNSKIPPED, max_severity=WARNING))
        else:
            yield Problem(call.callee, WHILE_RUNNING)
    yield from skipped.values()
    for declaration in (*file.tests, *file.describes):
        for node, tag, is_conditional in declaration.own_tags.found if declaration.details else ():
            if not (tag.startswith("@") or is_conditional):
                yield Problem(
                    node, "Playwright refuses a tag that does not start with `@`. Add one."
                )
    for name, site in fixtures_without_use(file):
        yield Problem(name, NO_USE, causes=file.cause(site, "It is written here."))
