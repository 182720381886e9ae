from collections.abc import Iterator

from suitewise.api import WARNING, Cause, Problem, SuiteFile, evidence, method_span, rule

BAD = """
test('lists the order', async ({ page }) => {
  await page.getByRole('button', { name: 'Order' }).click();
  await page.getByRole('link', { name: 'Orders' }).click();
  await expect(page.getByRole('row')).toHaveCount(1);
});
"""
GOOD = BAD.replace(
    "'Order' }).click();",
    "'Order' }).click();\n  await expect(page.getByRole('status')).toHaveText('Ordered');",
)
ADVICE = "Wait for what it depends on, or let `suitewise probe` look for that."


@rule(id="RUN-104", title="Flaked in real runs", severity=WARNING, bad=BAD, good=GOOD)
def flaky_line(file: SuiteFile) -> Iterator[Problem]:
    """The same code has both passed and failed, often for a cause before this line.

    `suitewise runs` counted its attempts in Playwright's reports. A test that always fails is left
    alone, and so is one that always fails in one project, or under one of its computed titles, and
    always passes in the others. The finding lapses when the test's steps change.
    """
    for test, call, step, times, counts in evidence.flaky_lines(file):
        is_placed = call is not test.call or step is not None
        is_shared = not test.call.contains(call)
        facts = [f"passed in {counts.passed:,}"]
        if counts.failed > times:
            facts.append(f"failed elsewhere in {counts.failed - times:,}")
        projects = f" ({', '.join(counts.projects)})" if counts.projects else ""
        message = (
            f"{f'`{test.title}` failed' if is_shared else 'Failed'} "
            f"{'here' if is_placed else 'at no known line'} in {times:,} of {counts.attempts:,} "
            f"attempts{projects}, and {' and '.join(facts)}. {ADVICE}"
        )
        span = test.head if call is test.call else method_span(call)
        causes: tuple[Cause, ...] = ()
        if step and step.call is not call:
            module, place = step.site.module, method_span(step.call)
            causes = (Cause(module.path, module.script.source, place, "It failed here."),)
        yield Problem(span, message, causes=causes)
