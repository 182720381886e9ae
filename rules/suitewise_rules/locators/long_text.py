from collections.abc import Iterator

from suitewise.api import INFO, WARNING, Option, Problem, SuiteFile, nodes, rule

BAD = """
test('explains a refusal', async ({ page }) => {
  await expect(page.getByText('We could not take your payment, try another card')).toBeVisible();
});
"""
GOOD = """
test('explains a refusal', async ({ page }) => {
  await expect(page.getByRole('alert')).toContainText('could not take your payment');
});
"""
_BY_TEXT = ("getByText", "getByLabel", "getByPlaceholder", "getByAltText", "getByTitle")


@rule(
    id="LOC-003",
    title="Long literal text selector",
    severity=INFO,
    qaiq=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
    options={"max_length": Option("limit", "The longest text that is left alone.", 44)},
)
def long_text(file: SuiteFile, max_length: int | None) -> Iterator[Problem]:
    """A locator that holds a whole sentence breaks with each change of wording, and fails as
    "not found" instead of showing what the text now is.
    """
    if max_length is None:
        return
    for node in _text_arguments(file):
        if isinstance(node, nodes.Text) and len(node.value) > max_length:
            yield _problem(node, len(node.value))
    for selector in file.selectors:
        if len(selector.text) > max_length and len(text := selector.quoted_text) > max_length:
            yield _problem(selector.argument, len(text))


def _problem(node: nodes.Node, length: int) -> Problem:
    advice = "Find the element by its role or a short phrase, and assert the text."
    return Problem(node, f"This locates by {length} characters of text. {advice}")


def _text_arguments(file: SuiteFile) -> Iterator[nodes.Node]:
    for api in file.api_calls(*_BY_TEXT):
        yield from api.call.args[:1]
    for api in file.api_calls("getByRole", "filter", "locator"):
        for options in api.call.args[-1:]:
            if isinstance(options, nodes.ObjectLiteral):
                entries = (options.get("name"), options.get("hasText"))
                yield from (entry.value for entry in entries if entry)
