from collections.abc import Iterator

from suitewise.api import INFO, WARNING, Problem, SuiteFile, records, rule

BAD = """
test.beforeEach(async ({ request }) => {
  await request.post('/api/coupons', { data: { code: 'SPRING' } });
});
"""
GOOD = (
    BAD
    + """
test.afterEach(async ({ request }) => {
  await request.delete('/api/coupons/SPRING');
});
"""
)


@rule(
    id="ISO-003",
    title="Setup hook with no matching teardown",
    severity=INFO,
    qaiq=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def no_teardown(file: SuiteFile) -> Iterator[Problem]:
    """Data that a hook creates and nothing removes piles up, and later runs meet records that they
    did not expect.

    A POST or a `create…` or `seed…` helper counts as creating. Hooks that only navigate, sign in or
    build page objects are left alone.
    """
    for hook in file.hooks:
        if call := next(records.records_left_by(hook), None):
            message = (
                f"This hook creates data with `{call.name}` and no hook removes it. "
                "Add a teardown, or use a fixture that cleans up."
            )
            yield Problem(hook.call.callee, message)
