"""15. Parallelization & Worker Strategy."""

from suitewise_reports.audit.categories.recurring import (
    SHARED_ACCOUNTS,
    SHARED_STATE,
    shared_accounts,
)
from suitewise_reports.audit.evidence import Suite
from suitewise_reports.audit.rubric import Action, Fact, Rate, Readings, category

_IN_PARALLEL = Action(
    "Run the tests in parallel in CI",
    "Set `fullyParallel: true` and a `workers` above 1, or shard the run.",
    "config",
    webdriverio="Set `maxInstances` above 1.",
    cucumber="Set `parallel` above 1 in the profile that CI uses.",
)
_UNCHAIN = Action(
    "Make the serial tests independent",
    "Give each test its own starting state, and remove the serial mode.",
)
PARALLEL = Fact("parallel", "The tests run in parallel in CI", 2, _IN_PARALLEL)
WORKERS = Fact("workers", "Workers, shards or `fullyParallel` are set", 3, _IN_PARALLEL)
SERIAL = Rate("serial", "Serial groups", {5: 0, 4: 2, 3: 10, 2: None}, _UNCHAIN, rules=("ISO-002",))


@category(15, "Parallelization & Worker Strategy", weight=1)
def measure(suite: Suite) -> Readings:
    """A suite that runs one test at a time gets slower with each new test, and shared state makes
    it fail once it does not.
    """
    runners = suite.runners
    keys = ("workers",) if runners.playwright else ("maxInstances", "parallel")
    workers = [setting for key in keys for setting in runners.option(key)]
    single = [each.place.noting("one worker") for each in workers if each.value in (1, "1", 0)]
    several = [each.place for each in workers if each.value not in (1, "1", 0)]
    fully = [each.place for each in runners.option("fullyParallel") if each.value is not False]
    in_ci = suite.delivery.passes(r"--shard|--(?:workers|parallel|maxInstances)[ =](?!1\b)")
    chosen = next(iter((*several, *filter(None, [in_ci]), *(() if single else fully))), None)
    # Left to itself, Playwright runs files side by side.
    by_default = suite.anchor.noting("by default") if runners.playwright and not single else None
    yield PARALLEL.of(chosen, by_default, instead=single)
    if chosen or by_default:
        yield WORKERS.of(chosen)
    if suite.is_playwright:
        yield SERIAL.of(suite)
        yield SHARED_STATE.of(suite)
    yield SHARED_ACCOUNTS.of(shared_accounts(suite))
