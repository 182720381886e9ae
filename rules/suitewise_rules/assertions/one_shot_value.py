from collections.abc import Iterator
from functools import partial

from suitewise.api import (
    EQUALITY_MATCHERS,
    WARNING,
    Assertion,
    Fix,
    Primitive,
    Problem,
    Read,
    SuiteFile,
    asserted_read,
    primitive_of,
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
    "all": "toHaveCount",
    "url": "toHaveURL",
}
_ANY_RETRY = "a web-first matcher or `expect.poll`"
_READS_AS = {
    "allTextContents": Primitive.STRINGS,
    "allInnerTexts": Primitive.STRINGS,
    "count": Primitive.NUMBER,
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

    A read that gets there through a longer helper, a fallback, a later assignment or `.length`
    counts if nothing has waited since the last action, and so does `page.url()` after a click.
    A read inside `expect.poll` or `toPass` is left alone, as is a value that was kept on purpose
    from before a later action.
    """
    for assertion in file.assertions:
        read = asserted_read(file, assertion, _MATCHERS)
        if read is None or read.is_kept_from_earlier:
            continue
        matcher = _matcher(file, read, assertion)
        instead = _advice(read, assertion, matcher)
        message = (
            f"`{read.call.name}()` reads once and does not wait. Use {instead}, which retries."
        )
        fix = partial(_fix, file, assertion, read, matcher)
        yield Problem(assertion.whole, message, fix, file.cause(read.site, "It is read here."))


def _fix(file: SuiteFile, assertion: Assertion, read: Read, matcher: str | None) -> Fix | None:
    matcher = matcher or _other_matcher(file, read, assertion)
    return rewrites.retrying(file, assertion, read, matcher)


def _advice(read: Read, assertion: Assertion, matcher: str | None) -> str:
    if read.api.name == "url":
        return "`await expect(page).toHaveURL(…)`"
    if read.api.name.startswith("all") and assertion.matcher == "toHaveLength":
        matcher = "not.toHaveCount" if assertion.is_negated else "toHaveCount"
    return f"`await expect(locator).{matcher}(…)`" if matcher else _ANY_RETRY


def _matcher(file: SuiteFile, read: Read, assertion: Assertion) -> str | None:
    """The web-first matcher that passes whenever this assertion does, if there is one."""
    name, given = read.api.name, primitive_of(file, assertion.expected)
    matcher, wanted = _MATCHERS[name], _READS_AS.get(name, Primitive.STRING)
    is_other_value = name in ("all", "url") or (read.is_derived and read.is_roundabout)
    if assertion.expected is None or is_other_value:
        return None
    # Only the very value passes a plain `toBe` or `toContain`, so its type need not be known.
    is_pinned = given is None and not assertion.is_negated and name != "getAttribute"
    if assertion.matcher == "toMatch":
        fits = wanted is Primitive.STRING and given is Primitive.PATTERN
    elif assertion.matcher == "toContain":
        matcher = "toContainText"
        fits = name in ("textContent", "innerText") and (given is wanted or is_pinned)
    elif assertion.matcher == "toBe":
        fits = wanted is not Primitive.STRINGS and (given is wanted or is_pinned)
    else:
        fits = assertion.matcher in EQUALITY_MATCHERS and given is wanted
    if not fits or not assertion.is_negated:
        return matcher if fits else None
    # With whitespace normalized, texts that differed may become the same.
    return None if matcher.endswith("Text") and given is not Primitive.PATTERN else f"not.{matcher}"


def _other_matcher(file: SuiteFile, read: Read, assertion: Assertion) -> str | None:
    """The same for a list's length, and for an address."""
    name, given = read.api.name, primitive_of(file, assertion.expected)
    is_number = assertion.matcher in EQUALITY_MATCHERS and given is Primitive.NUMBER
    if name.startswith("all") and (is_number or assertion.matcher == "toHaveLength"):
        matcher = "toHaveCount"
    elif name == "url" and assertion.matcher == "toMatch" and given is Primitive.PATTERN:
        matcher = "toHaveURL"
    else:
        return None
    return f"not.{matcher}" if assertion.is_negated else matcher
