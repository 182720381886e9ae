from collections.abc import Iterator

from suitewise.api import (
    EQUALITY_MATCHERS,
    WARNING,
    Assertion,
    Fix,
    Problem,
    Read,
    SuiteFile,
    nodes,
    rewrites,
    rule,
)

BAD = """
test('counts the basket', async ({ page }) => {
  await page.getByRole('button', { name: 'Add' }).click();
  expect(await page.getByTestId('count').textContent()).toBe('1');
});
"""
GOOD = """
test('counts the basket', async ({ page }) => {
  await page.getByRole('button', { name: 'Add' }).click();
  await expect(page.getByTestId('count')).toHaveText('1');
});
"""
_MATCHERS = {
    "textContent": "toHaveText",
    "innerText": "toHaveText",
    "allTextContents": "toHaveText",
    "allInnerTexts": "toHaveText",
    "inputValue": "toHaveValue",
    "getAttribute": "toHaveAttribute",
    "count": "toHaveCount",
}


@rule(
    id="ASR-106",
    title="Assertion on a value read once",
    severity=WARNING,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def one_shot_value(file: SuiteFile) -> Iterator[Problem]:
    """Text, a value, an attribute or a count that is read once may be the one from before the page
    updated. A web-first matcher reads it again until it is right or time is up.

    A read inside `expect.poll` or `toPass` is left alone, as is a value that was kept on purpose
    from before a later action.
    """
    for assertion in file.assertions:
        read = file.asserted_read(assertion, _MATCHERS)
        if read is None or read.is_kept_from_earlier:
            continue
        matcher = _matcher(read, assertion)
        instead = (
            f"`await expect(locator).{matcher}(…)`"
            if matcher
            else "a web-first matcher or `expect.poll`"
        )
        message = (
            f"`{read.call.name}()` reads once and does not wait. Use {instead}, which retries."
        )
        fix = _fix(file, assertion, read, matcher) if matcher else None
        yield Problem(assertion.whole, message, fix, file.cause(read.site, "It is read here."))


def _matcher(read: Read, assertion: Assertion) -> str | None:
    name, expected = read.api.name, assertion.expected
    is_pattern = isinstance(expected, nodes.Constant) and expected.word.startswith("/")
    if expected is None or (isinstance(expected, nodes.Constant) and not is_pattern):
        return None
    if assertion.matcher in EQUALITY_MATCHERS or (assertion.matcher == "toMatch" and is_pattern):
        matcher = _MATCHERS[name]
    elif assertion.matcher == "toContain" and name in ("textContent", "innerText"):
        matcher = "toContainText"
    else:
        return None
    return f"not.{matcher}" if assertion.is_negated else matcher


def _fix(file: SuiteFile, assertion: Assertion, read: Read, matcher: str) -> Fix | None:
    arguments = [rewrites.text_of(file, assertion.expected)] if assertion.expected else []
    if read.api.name == "getAttribute":
        attribute = read.call.arg(1 if read.api.selector else 0)
        arguments.insert(0, rewrites.text_of(file, attribute) if attribute else "''")
    if "nnerText" in read.api.name:
        arguments.append("{ useInnerText: true }")
    changes = rewrites.retrying(file, assertion, read, f"{matcher}({', '.join(arguments)})")
    return Fix(f"Use {matcher}", changes) if changes else None
