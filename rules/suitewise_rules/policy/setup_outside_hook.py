from collections.abc import Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, TextPattern, declared_as, nodes, rule

BAD = """
import { test } from '@playwright/test';
import { seedShop } from 'shop-data';

seedShop();
"""
GOOD = """
import { test } from '@playwright/test';
import { emptyShop, seedShop } from 'shop-data';

test.beforeAll(async () => {
  await seedShop();
});

test.afterAll(async () => {
  await emptyShop();
});
"""


@rule(
    id="POL-121",
    title="Set-up outside a hook",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={"allow": Option("wildcards", "Calls that may stand there, such as `dotenv.config`.")},
)
def setup_outside_hook(file: SuiteFile, allow: TextPattern | None) -> Iterator[Problem]:
    """Code at the top of a file or of a describe runs whenever the file is loaded: to list its
    tests, again in each worker, and also for tests that are skipped.

    It reports calls, and a `let` with a first value. A call that declares tests or hooks, as
    `cases.forEach` may, is left alone, and so is one that cannot be followed.
    """
    bodies = (each.function.statements for each in file.describes if each.function)
    for statements in () if file.configures_ci else (file.script.root.items, *bodies):
        for each in statements:
            if _is_variable(each) or _is_work(file, each, allow):
                yield Problem(each, "This runs when the file is loaded. Move it into a hook.")


def _is_variable(statement: nodes.Node) -> bool:
    if not (isinstance(statement, nodes.Group) and statement.kind == "declaration"):
        return False
    values = (each.value for each in statement.items if isinstance(each, nodes.Assign))
    given = [each for each in values if each and not _is_nothing(each)]
    return any((name := declared_as(each)) and name.kind != "const" for each in given)


def _is_nothing(value: nodes.Node) -> bool:
    return isinstance(value, nodes.Constant) and value.word in ("null", "undefined")


def _is_work(file: SuiteFile, statement: nodes.Node, allow: TextPattern | None) -> bool:
    call = statement.value if isinstance(statement, nodes.Statement) else None
    if not isinstance(call, nodes.Call) or file.declarations.may_declare(call):
        return False
    return not (allow and allow.matches(file.source.slice(call.callee)))
