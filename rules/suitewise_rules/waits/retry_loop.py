from collections.abc import Iterator

from suitewise.api import WARNING, Problem, Span, SuiteFile, retry_loops, rule

BAD = """
test('finishes the import', async ({ page }) => {
  for (let attempt = 0; attempt < 10; attempt++) {
    if (await page.getByText('Imported').isVisible()) break;
    await page.reload();
  }
  await expect(page.getByRole('row')).toHaveCount(40);
});
"""
GOOD = """
test('finishes the import', async ({ page }) => {
  await expect(async () => {
    await page.reload();
    await expect(page.getByText('Imported')).toBeVisible({ timeout: 1000 });
  }).toPass();
  await expect(page.getByRole('row')).toHaveCount(40);
});
"""
MESSAGE = "This loop retries by hand. Use a web-first assertion, `expect.poll` or `toPass`."


@rule(
    id="WAIT-005",
    title="Hand-rolled retry loop",
    severity=WARNING,
    qaiq=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def retry_loop(file: SuiteFile) -> Iterator[Problem]:
    """A loop that repeats until something holds has its own limits and no report of why it gave
    up, and often carries on as if it had succeeded.

    It is recognised by a sleep, a `catch` or an early exit. Loops over data are left alone.
    """
    for loop in file.shared(retry_loops):
        head = file.source.data[loop.start : loop.body.start].rstrip()
        # A `do` is known by its condition, which comes after it.
        is_do = loop.test is not None and loop.test.start > loop.body.start
        identity = file.identity(loop.test) if is_do and loop.test else None
        yield Problem(Span(loop.start, loop.start + len(head)), MESSAGE, identity=identity)
