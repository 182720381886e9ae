from collections.abc import Iterator

from suitewise.model.api_calls import method_span
from suitewise.model.declarations import Hook
from suitewise.model.file import SuiteFile
from suitewise.model.reach import throwing_assertion
from suitewise.model.summary import Site, Summary, add_call
from suitewise.resolve.values import Expectation, Promise, TestApi
from suitewise.rule import ERROR, WARNING, Problem, rule
from suitewise.source import Span
from suitewise.syntax.flow import catching_try, is_guarded, rejection_handler, steps_outward
from suitewise.syntax.nodes import Await, Call, Node, ObjectLiteral, Try
from suitewise.syntax.tokens import normalised, words
from suitewise_rules.assertions.catches import Outcome, outcome_of_catch, outcome_of_handler

BAD = """
test('refunds the order', async ({ page }) => {
  try {
    await expect(page.getByRole('status')).toHaveText('Refunded');
  } catch (error) {
    console.log('no refund yet', error);
  }
});
"""
GOOD = """
test('refunds the order', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Refunded');
});
"""
_WAITING_WORDS = ("wait", "settle", "settled", "try", "maybe")


@rule(id="ASR-103", title="Swallowed assertion", severity=ERROR, bad=BAD, good=GOOD)
def swallowed_assertion(file: SuiteFile) -> Iterator[Problem]:
    """An assertion fails by throwing. Under a `catch` that carries on, the test passes all the
    same.

    Helpers that assert count too, except during clean-up. A failure that is rethrown, asserted
    again, retried, recorded for a later check or turned into a return value is left alone, as is
    `expect.soft`, which does not throw. In a helper that is named for waiting it is a warning only.
    """
    outcomes: dict[Try, Outcome] = {}
    for call in _calls_under_a_catch(file):
        site = _throwing_assertion(file, call)
        if site is None or not _is_hidden(file, call, outcomes) or _is_repeated_later(file, call):
            continue
        if site.node is call and _is_optional_wait(call):
            message = (
                "A `catch` makes this wait optional, so the test goes on whether or not it held."
            )
            yield Problem(call, message, max_severity=WARNING)
        elif site.node is call:
            message = "A `catch` hides this assertion's failure. Remove the `catch`, or rethrow."
            yield Problem(call, message)
        elif not _is_clean_up(file, call):
            message = (
                f"`{call.name}` asserts, and a `catch` hides its failure. "
                "Remove the `catch`, or rethrow."
            )
            yield Problem(method_span(call), message, causes=file.cause(site, "It asserts here."))


def _calls_under_a_catch(file: SuiteFile) -> list[Call]:
    guarded: list[Node] = [each.body for each in file.module.contents.tries if each.handler]
    for name in ("catch", "then"):
        guarded += [call.callee for call in file.script.calls_by_name.get(name, ())]
    return list(dict.fromkeys(call for node in guarded for call in file.calls_within(node)))


def _throwing_assertion(file: SuiteFile, call: Call) -> Site | None:
    callee = file.callee(call)
    if isinstance(callee, TestApi) or call.name in ("then", "catch", "finally"):
        return None
    if isinstance(callee, Expectation):
        return None if callee.expect.soft else Site(call, file.module)
    summary = Summary()
    add_call(file.resolver, summary, call, file.module.root)
    return summary.throwing or throwing_assertion(file.resolver, summary.unguarded)


def _is_hidden(file: SuiteFile, call: Call, outcomes: dict[Try, Outcome]) -> bool:
    """Follows the error outward, through catches that rethrow and out of steps."""
    node: Node = call
    is_promise = type(file.value(call)) is Promise
    while True:
        is_thrown = not is_promise or any(isinstance(up, Await) for _, up in steps_outward(node))
        if handler := rejection_handler(node):
            outcome, node = outcome_of_handler(file, handler), handler
        elif is_thrown and (caught := catching_try(node)):
            if caught not in outcomes:
                outcomes[caught] = outcome_of_catch(file, caught)
            outcome, node, is_promise = outcomes[caught], caught, False
        else:
            function = node.enclosing_function()
            step = function.parent if function and (is_thrown or node in function.results) else None
            if not isinstance(step, Call) or step.name != "step":
                return False
            outcome, node, is_promise = Outcome.PASSED_ON, step, True
        if outcome is not Outcome.PASSED_ON:
            return outcome is Outcome.HIDDEN


def _is_repeated_later(file: SuiteFile, call: Call) -> bool:
    """A first try with a short timeout, say, and the real check after it."""

    def gist(each: Call) -> list[str]:
        parts = [each.callee, *(arg for arg in each.args if not isinstance(arg, ObjectLiteral))]
        return [normalised(file.source.slice(part)) for part in parts]

    attempt = catching_try(call)
    calls = call.function.calls if call.function else ()
    alike = (
        each for each in calls if each.start >= (attempt or call).end and each.name == call.name
    )
    later = next(alike, None)
    if later is None or is_guarded(later) or gist(later) != gist(call):
        return False
    between = file.calls_within(Span((attempt or call).end, later.start))
    return not any(isinstance(file.callee(each), Expectation) for each in between)


def _is_optional_wait(call: Call) -> bool:
    """A helper that says it only waits, and uses a retrying assertion to do so."""
    names = (function.name for function in call.function.outward()) if call.function else ()
    return any(word in _WAITING_WORDS for name in names for word in words(name))


def _is_clean_up(file: SuiteFile, call: Call) -> bool:
    in_finally = any(
        isinstance(up, Try) and up.finalizer is node for node, up in steps_outward(call)
    )
    around = file.declarations.around(call)
    return in_finally or any(
        isinstance(each, Hook) and each.kind.startswith("after") for each in around
    )
