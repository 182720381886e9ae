from collections.abc import Iterator

from suitewise.model.declarations import Hook
from suitewise.model.file import SuiteFile
from suitewise.model.teardown import fixture_teardown
from suitewise.rule import INFO, WARNING, Problem, rule
from suitewise.syntax.nodes import Call, Member, Name, Node
from suitewise_rules.isolation.creating import creates_record

BAD = """
test.beforeEach(async ({ request }) => {
  await request.post('/api/coupons', { data: { code: 'SPRING' } });
});
"""
GOOD = (
    BAD
    + """
test.afterEach(async ({ request }) => {
  await request.delete('/api/coupons/SPRING');
});
"""
)


@rule(
    id="ISO-003",
    title="Setup hook with no matching teardown",
    severity=INFO,
    qaiq=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def no_teardown(file: SuiteFile) -> Iterator[Problem]:
    """Data that a hook creates and nothing removes piles up, and later runs meet records that they
    did not expect.

    A POST or a `create…` or `seed…` helper counts as creating. Hooks that only navigate, sign in or
    build page objects are left alone.
    """
    for hook in file.hooks:
        if hook.function is None or not hook.kind.startswith("before"):
            continue
        if any(other.kind.startswith("after") for other in file.declarations.hooks_over(hook)):
            continue
        for call in file.calls_within(hook.function):
            if creates_record(file, call) and not _fixture_cleans_up(file, hook, call):
                message = (
                    f"This hook creates data with `{call.name}` and no hook removes it. "
                    "Add a teardown, or use a fixture that cleans up."
                )
                yield Problem(hook.call.callee, message)
                break


def _fixture_cleans_up(file: SuiteFile, hook: Hook, call: Call) -> bool:
    root: Node = call.callee
    while isinstance(root, Member):
        root = root.object
    binding = root.binding if isinstance(root, Name) else None
    if binding is None or binding.function is not hook.function or not binding.path:
        return False
    return bool(fixture_teardown(file, hook, str(binding.path[0])))
