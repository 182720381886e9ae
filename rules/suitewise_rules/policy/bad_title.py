from collections.abc import Iterator, Mapping

from suitewise.api import (
    TITLED,
    WARNING,
    Option,
    Problem,
    SuiteFile,
    TextPattern,
    nodes,
    rule,
    titles_in,
)

BAD = """
test('test pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("'test pays", "'pays")


@rule(
    id="POL-103",
    title="Title that breaks the convention",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={
        "pattern": Option("patterns", "What a title must match.", choices=TITLED),
        "forbid": Option("patterns", "What a title must not match.", choices=TITLED),
        "allow_spaces": Option("flag", "A title may begin or end with a space.", False),
    },
)
def bad_title(
    file: SuiteFile,
    pattern: Mapping[str, TextPattern] | None,
    forbid: Mapping[str, TextPattern] | None,
    allow_spaces: bool,
) -> Iterator[Problem]:
    """Reports, `--grep` and test management tools know a test by its title alone.

    Without options it reports a title that is empty, is no text, has spaces around it, or begins
    with the name of its own function. A computed title is left alone.
    """
    for kind, node, text in file.shared(titles_in):
        wanted, unwanted = (pattern or {}).get(kind), (forbid or {}).get(kind)
        if text is None:
            if isinstance(
                node, (nodes.Number, nodes.Constant, nodes.ArrayLiteral, nodes.ObjectLiteral)
            ):
                yield Problem(node, "This title is no text. Write a string.")
        elif not text.strip():
            yield Problem(node, f"This title is empty. Say what the {kind} is about.")
        elif text != text.strip() and not allow_spaces:
            yield Problem(node, "This title begins or ends with a space. Remove it.")
        elif text.split()[0].lower() == kind:
            yield Problem(node, f"This title begins with `{kind}`, which says nothing. Drop it.")
        elif unwanted and unwanted.matches(text):
            yield Problem(node, f"This title matches `{unwanted.source}`. Reword it.")
        elif wanted and not wanted.matches(text):
            yield Problem(node, f"This title does not match `{wanted.source}`. Reword it.")
