import re
from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.model.inputs import Input
from suitewise.patterns import pattern
from suitewise.rule import INFO, WARNING, Problem, rule
from suitewise.syntax.nodes import Text
from suitewise_rules.isolation.creating import SIGNING_IN, creates_record
from suitewise_rules.isolation.negative import is_in_negative_test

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
_IDENTITY_NAME = pattern(r"e.?mail|user.?name", re.IGNORECASE)
_ADDRESS = pattern(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_SUBMITS_NEW = pattern(r"creat|regist|sign.?up|invite|add.?(?:user|member|customer)", re.IGNORECASE)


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
    for given in file.inputs:
        is_named = _IDENTITY_NAME.search(given.name) is not None
        is_address = isinstance(given.value, Text) and "@" in given.value.value
        if not is_named and (given.is_typed or not is_address):
            continue
        value = file.constant(given.value)
        if not isinstance(value, str) or not value:
            continue
        is_identity = _ADDRESS.fullmatch(value) or (is_named and "mail" not in given.name.lower())
        if (
            is_identity
            and _is_for_a_new_record(file, given)
            and not is_in_negative_test(file, given.call)
        ):
            yield Problem(given.value, MESSAGE)


def _is_for_a_new_record(file: SuiteFile, given: Input) -> bool:
    call = given.call
    if not given.is_typed:
        return creates_record(file, call)
    # A form is known by the button that sends it.
    for later in call.function.calls if call.function else ():
        if later.start >= call.end and later.name == "click":
            button = file.source.slice(later)
            if SIGNING_IN.search(button) or _SUBMITS_NEW.search(button):
                return not SIGNING_IN.search(button)
    return False
