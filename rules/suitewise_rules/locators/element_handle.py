from collections.abc import Iterator

from suitewise.api import (
    ACTIONS,
    ERROR,
    LOCATOR_METHODS,
    WARNING,
    ApiCall,
    Change,
    Fix,
    Problem,
    Span,
    SuiteFile,
    declared_as,
    flow,
    nodes,
    rewrites,
    rule,
)

BAD = """
test('dismisses the notice', async ({ page }) => {
  const close = await page.$('[data-testid=close]');
  await close.click();
  await expect(page.getByRole('alert')).toBeHidden();
});
"""
GOOD = BAD.replace("await page.$('[data-testid=close]')", "page.getByTestId('close')")
_INSTEAD = {
    "$": "a locator",
    "$$": "a locator, with `toHaveCount` or `all()`",
    "$eval": "a web-first assertion or `locator.evaluate`",
    "$$eval": "a web-first assertion or `locator.evaluateAll`",
}
_TITLES = {
    "$": "Use a locator, which waits for the element and finds it anew on each use",
    "$$": "Use locators, which find each element anew by its position",
    "$eval": "Use a locator, which waits for the element",
    "$$eval": "Use a locator",
}


@rule(
    id="LOC-004",
    title="page.$ / page.$$ element handles",
    severity=WARNING,
    qaiq=ERROR,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def element_handle(file: SuiteFile) -> Iterator[Problem]:
    """`$` and its kin take the page as it is at that instant: they do not wait for the element,
    and what they return goes stale when the page renders again. A locator looks afresh each time.
    """
    for api in file.api_calls(*_INSTEAD):
        if api.on("Page", "Frame"):
            message = f"`{api.name}` does not wait for the element. Use {_INSTEAD[api.name]}."
            changes = _changes(file, api)
            span = api.span
            if len(api.call.args) > 1:
                span = Span(span.start, api.call.args[0].end)
            yield Problem(span, message, Fix(_TITLES[api.name], changes) if changes else None)


def _changes(file: SuiteFile, api: ApiCall) -> tuple[Change, ...] | None:
    rest = rewrites.arguments_text(file, api.call.args[1:])
    if api.name == "$$eval":
        return rewrites.through_locator(file, api, f".evaluateAll({rest})")
    if api.name == "$eval":
        changes = rewrites.through_locator(file, api, f".first().evaluate({rest})")
        return None if _may_be_meant_to_fail(api.call) else changes
    waited = api.call.parent
    if rest or not isinstance(waited, nodes.Await) or rewrites.is_optional(file, api.call):
        return None
    if api.name == "$$":
        return (
            rewrites.through_locator(file, api, ".all()") if _is_only_read(file, waited) else None
        )
    changes = rewrites.through_locator(file, api, ".first()")
    if changes is None or _methods_called(file, _uses(file, waited)) is None:
        return None
    return Change(waited.start, file.script.outer_span(api.call).start, ""), *changes


def _may_be_meant_to_fail(call: nodes.Call) -> bool:
    """With no element a handle fails at once, where a locator waits until time is up."""
    is_handed_on = isinstance(call.parent, (nodes.Call, nodes.ArrayLiteral))
    return is_handed_on or flow.is_guarded(call)


def _uses(file: SuiteFile, value: nodes.Node) -> list[nodes.Node] | None:
    """Where a value goes. None if that is out of sight, or if it is declared to be a handle."""
    stored = declared_as(value)
    if value in file.script.contents.casts:
        return None
    if stored is None:
        return [value]
    is_plain = stored.sole_value is value and not (stored.exported or stored.annotation)
    return list(stored.reads) if is_plain else None


def _methods_called(file: SuiteFile, uses: list[nodes.Node] | None) -> set[str] | None:
    """None unless each use calls a method that a locator has too. A locator is never null."""
    if uses is None:
        return None
    names = set()
    for use in uses:
        member = use.parent
        call = member.parent if isinstance(member, nodes.Member) else None
        if not isinstance(call, nodes.Call) or call.receiver is not use:
            return None
        if call.name not in LOCATOR_METHODS or call.name == "contentFrame":
            return None
        if rewrites.is_optional(file, call) or _may_be_meant_to_fail(call):
            return None
        names.add(call.name)
    return names


def _is_only_read(file: SuiteFile, handles: nodes.Node) -> bool:
    """An action may remove its element, and so move those that locators find by position."""
    uses = _uses(file, handles)
    elements: list[nodes.Node] = []
    for use in uses or ():
        parent, found = use.parent, None
        if isinstance(parent, nodes.Member) and parent.object is use:
            found = [] if parent.name == "length" else _uses(file, parent) if parent.index else None
        elif isinstance(parent, nodes.Loop) and isinstance(each := parent.setup, nodes.Name):
            found = list(each.binding.reads) if each.binding else None
        elif any(one.subject is use and one.matcher == "toHaveLength" for one in file.assertions):
            found = []
        if found is None:
            return False
        elements += found
    methods = None if uses is None else _methods_called(file, elements)
    return methods is not None and methods.isdisjoint(ACTIONS)
