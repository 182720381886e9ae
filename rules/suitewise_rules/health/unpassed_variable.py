from collections.abc import Iterator

from suitewise.api import ERROR, Problem, SuiteFile, names_left_in_node, rule

BAD = """
test('remembers the theme', async ({ page }) => {
  const theme = 'dark';
  await page.evaluate(() => localStorage.setItem('theme', theme));
  await expect(page.locator('body')).toHaveAttribute('data-theme', theme);
});
"""
GOOD = BAD.replace(
    "() => localStorage.setItem('theme', theme))",
    "(value) => localStorage.setItem('theme', value), theme)",
)


@rule(id="HLT-107", title="Node variable used in the browser", severity=ERROR, bad=BAD, good=GOOD)
def unpassed_variable(file: SuiteFile) -> Iterator[Problem]:
    """The function given to `evaluate` or `addInitScript` is sent to the browser as text. The
    test's variables do not go with it, so using one throws there, and in an init script nobody sees
    it.

    A name that the browser's code both assigns and reads is a global of the page, and is left
    alone.
    """
    for function, sender in file.browser_functions.items():
        advice = f"Pass the value as `{sender.name}`'s last argument."
        for node, name in names_left_in_node(file, function):
            yield Problem(node, f"`{name}` does not exist in the browser. {advice}")
