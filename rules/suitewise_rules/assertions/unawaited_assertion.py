from collections.abc import Iterator

from suitewise.api import ERROR, Problem, SuiteFile, nodes, rewrites, rule

BAD = """
test('saves the draft', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  expect(page.getByRole('status')).toHaveText('Saved');
});
"""
GOOD = BAD.replace("  expect(", "  await expect(")


@rule(
    id="ASR-004",
    title="Missing await on a retrying assertion",
    severity=ERROR,
    qaiq=ERROR,
    fix="safe",
    bad=BAD,
    good=GOOD,
)
def unawaited_assertion(file: SuiteFile) -> Iterator[Problem]:
    """A web-first matcher, `expect.poll` and `toPass` return a promise. Unless it is awaited the
    test moves on at once, and the check runs against a later state of the page, or is cut off.

    A promise that is returned, combined, awaited later or marked with `void` is left alone.
    `--fix` adds the `await` only where the rest of the test just looks at the page: a later action
    may be what makes the check come true.
    """
    for drop in file.dropped_promises:
        if not drop.is_assertion:
            continue
        call = drop.call
        advice, fix = rewrites.await_advice(drop.at), rewrites.await_fix(file, drop)
        if drop.how == "callback":
            advice = "Use `for…of` with `await`, or `await Promise.all`."
        has_body = any(isinstance(node, nodes.Function) for node in call.walk(into_functions=False))
        yield Problem(
            file.source.first_line(call) if has_body else call,
            f"Nothing waits for `{call.name}`, so the test does not stop to check it. {advice}",
            fix,
        )
