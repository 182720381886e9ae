from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.rule import ERROR, Problem, rule
from suitewise.syntax.modules import required
from suitewise.syntax.nodes import Function, Member, Name, This, Unary
from suitewise.syntax.scopes import Binding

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
# The page has these of its own, so the function finds something there.
_ALSO_IN_BROWSER = frozenset(
    """
    window document navigator location history screen console performance crypto fetch localStorage
    sessionStorage indexedDB URL URLSearchParams Blob File FormData Headers Request Response Event
    WebSocket Worker TextEncoder TextDecoder AbortController Date Promise setTimeout setInterval
    $ jQuery
    """.split()
)
_GIVING = pattern(
    rb"expose(?:Function|Binding)\(\s*.(\w+)|(?:window|globalThis|any\))\W{1,2}(\w+)\W{0,2}\s*=[^=]"
)


@rule(id="HLT-107", title="Node variable used in the browser", severity=ERROR, bad=BAD, good=GOOD)
def unpassed_variable(file: SuiteFile) -> Iterator[Problem]:
    """The function given to `evaluate` or `addInitScript` is sent to the browser as text. The
    test's variables do not go with it, so using one throws there, and in an init script nobody sees
    it.
    """
    for function, sender in file.browser_functions.items():
        seen = set()
        for node in function.walk():
            if (
                isinstance(node, Name)
                and node.binding
                and _stays_in_node(file, node.binding, function)
            ):
                name = node.name
                if isinstance(node.parent, Unary) and node.parent.operator == "typeof":
                    seen.add(name)
            elif (
                isinstance(node, This)
                and node.holder
                and node.holder.owner
                and isinstance(node.parent, Member)
                and not function.contains(node.holder)
            ):
                name = "this"
            else:
                continue
            if name not in seen:
                seen.add(name)
                yield Problem(
                    node,
                    f"`{name}` does not exist in the browser. "
                    f"Pass the value as `{sender.name}`'s last argument.",
                )


def _stays_in_node(file: SuiteFile, binding: Binding, function: Function) -> bool:
    if (
        function.contains(binding.node)
        or binding.value is function
        or binding.name in _ALSO_IN_BROWSER
    ):
        return False
    # A name with no value is only there to tell TypeScript of one of the page's.
    has_value = binding.value or binding.writes or binding.kind in ("param", "import")
    if binding.function is None and file.api_calls("addScriptTag") and _is_imported(binding):
        return False
    places = file.shared(_given_to_page).get(binding.name.encode(), ())
    return bool(has_value) and all(function.start <= place < function.end for place in places)


def _is_imported(binding: Binding) -> bool:
    return bool(binding.imported or required(binding.value))


def _given_to_page(file: SuiteFile) -> dict[bytes, list[int]]:
    """Where each name is exposed to the page, or set on its `window`."""
    places: dict[bytes, list[int]] = {}
    for found in _GIVING.finditer(file.source.data):
        places.setdefault(found[1] or found[2], []).append(found.start())
    return places
