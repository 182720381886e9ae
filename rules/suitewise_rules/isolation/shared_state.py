from collections.abc import Iterator

from suitewise.api import ERROR, WARNING, Identity, Problem, SuiteFile, rule, shared_variables

BAD = """
let orderId: string;

test('places an order', async ({ page }) => {
  orderId = await placeOrder(page);
  await expect(page.getByRole('status')).toHaveText('Placed');
});

test('cancels an order', async ({ page }) => {
  await page.goto(`/orders/${orderId}/cancel`);
  await expect(page.getByRole('status')).toHaveText('Cancelled');
});
"""
GOOD = """
test('cancels an order', async ({ page }) => {
  const orderId = await placeOrder(page);
  await page.goto(`/orders/${orderId}/cancel`);
  await expect(page.getByRole('status')).toHaveText('Cancelled');
});
"""


@rule(
    id="ISO-001",
    title="Mutable module-level state shared across tests",
    severity=ERROR,
    qaiq=ERROR,
    bad=BAD,
    good=GOOD,
)
def shared_state(file: SuiteFile) -> Iterator[Problem]:
    """A test that uses what another one wrote works only after it, in the same worker. Run alone,
    in parallel or as a retry, it starts without that value.

    A variable is left alone if `beforeEach` resets it, or `beforeAll` does between the two tests;
    if only hooks write it; if tests only add to it; if each assigns it, or fills it when empty,
    before reading it; or if it is declared inside a serial `describe`. One that is declared
    outside, and used within one serial group, gets a warning only, as does one that only a later
    test writes.
    """
    for variable, writer, reader, is_written_later in shared_variables(file):
        used = "its next run" if writer.line == reader.line else f"the test on line {reader.line}"
        message = (
            f"The test on line {writer.line} writes `{variable.name}` and {used} uses it. "
            "Give each test its own, in the test, `beforeEach` or a fixture."
        )
        identity = Identity(file.identity(variable).scope, variable.name)
        scopes = file.declarations.serial_scopes
        is_serial = not set(scopes(writer)).isdisjoint(scopes(reader))
        milder = WARNING if is_serial or is_written_later else ERROR
        yield Problem(variable, message, identity=identity, milder=milder)
