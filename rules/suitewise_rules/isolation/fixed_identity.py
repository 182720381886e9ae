from collections.abc import Iterator

from suitewise.api import INFO, WARNING, Problem, SuiteFile, records, rule

BAD = """
test('registers a member', async ({ request }) => {
  const response = await request.post('/api/members', { data: { email: 'new@example.com' } });
  await expect(response).toBeOK();
});
"""
GOOD = """
test('registers a member', async ({ request }, testInfo) => {
  const email = `new-${testInfo.testId}-${Date.now()}@example.com`;
  const response = await request.post('/api/members', { data: { email } });
  await expect(response).toBeOK();
});
"""
MESSAGE = (
    "Every run creates a record with this same identity. Make it unique, e.g. "
    "with `testInfo.testId`."
)


@rule(
    id="ISO-004",
    title="Hardcoded identity data that collides in parallel",
    severity=INFO,
    qaiq=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def fixed_identity(file: SuiteFile) -> Iterator[Problem]:
    """An e-mail address or user name can exist only once, so a second worker, a retry or the next
    run fails to create the same record.

    Signing in, locator text, expected values and values that are made unique are left alone.
    """
    for given in records.fixed_identities(file):
        test = file.test_around(given.call)
        if not (test and test.is_negative):
            yield Problem(given.value, MESSAGE)
