from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.model.summary import Site
from suitewise.resolve.values import Closure
from suitewise.rule import ERROR, Problem, rule
from suitewise.source import Span
from suitewise.syntax.flow import always_leaves
from suitewise.syntax.nodes import ArrayLiteral, Await, Function, ObjectLiteral, Property
from suitewise.syntax.scopes import REST, unaliased

BAD = """
test('pays by card', { tag: 'smoke' }, async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("'smoke'", "'@smoke'")


@rule(id="HLT-106", title="Broken declaration", severity=ERROR, bad=BAD, good=GOOD)
def broken_declaration(file: SuiteFile) -> Iterator[Problem]:
    """Playwright cannot run these as they are written: it collects a `describe` without waiting
    for it, refuses a tag that does not start with `@`, and fails every test whose fixture ends
    without calling `use`.
    """
    yield from _declared_too_late(file)
    yield from _bare_tags(file)
    yield from _fixtures_without_use(file)


def _declared_too_late(file: SuiteFile) -> Iterator[Problem]:
    for describe in file.describes:
        body = describe.function
        if body is None or not body.awaits:
            continue
        first = min(node.end for node in body.walk(into_functions=False) if isinstance(node, Await))
        for each in (*file.tests, *file.describes):
            if each.parent is describe and each.call.start >= first:
                message = (
                    "This is declared after an `await`, when Playwright has stopped collecting. "
                    "Move the `await` into a hook."
                )
                yield Problem(each.head, message)


def _bare_tags(file: SuiteFile) -> Iterator[Problem]:
    for declaration in (*file.tests, *file.describes):
        details = unaliased(declaration.details) if declaration.details else None
        entry = details.get("tag") if isinstance(details, ObjectLiteral) else None
        if entry is None:
            continue
        tags = unaliased(entry.value)
        for tag in tags.items if isinstance(tags, ArrayLiteral) else [entry.value]:
            text = file.constant(tag)
            if isinstance(text, str) and not text.startswith("@"):
                yield Problem(
                    tag, "Playwright refuses a tag that does not start with `@`. Add one."
                )


def _fixtures_without_use(file: SuiteFile) -> Iterator[Problem]:
    for call, path in file.declarations.modifiers:
        definitions = unaliased(call.args[0]) if path == ("extend",) and call.args else None
        for entry in definitions.items if isinstance(definitions, ObjectLiteral) else ():
            if not isinstance(entry, Property) or not entry.name:
                continue
            node = entry.value
            node = (
                node.items[0]
                if isinstance(node, ArrayLiteral)
                and len(node.items) == 2
                and isinstance(node.items[1], ObjectLiteral)
                else node
            )
            definition = file.value(node)
            if isinstance(definition, Closure) and _never_hands_over(definition.node):
                message = (
                    "This fixture never calls its `use` parameter, so its tests fail. "
                    "Add `await use(value)`."
                )
                causes = file.cause(
                    Site(definition.node, definition.context.module), "It is written here."
                )
                yield Problem(
                    Span(entry.start, entry.start + len(entry.name.encode())),
                    message,
                    causes=causes,
                )


def _never_hands_over(function: Function) -> bool:
    if function.throws and always_leaves(function.body):
        return False
    takes_rest = any(
        REST in binding.path[:1] for bindings in function.params for binding in bindings
    )
    return not takes_rest and not any(
        use.reads for bindings in function.params[1:2] for use in bindings
    )
