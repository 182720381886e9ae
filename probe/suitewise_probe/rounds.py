"""Runs the trials of many probes together, since each start of Playwright costs seconds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from time import monotonic

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.disk import Disk
from suitewise.model.api_calls import NAVIGATIONS, Kind
from suitewise.resolve.modules import Module
from suitewise_probe.playwright import Event, Playwright, PlaywrightFailed, Run
from suitewise_probe.sleep_sites import SleepSite
from suitewise_probe.sources import Sources
from suitewise_probe.timeline import METHODS, Outcome, outcome_from
from suitewise_probe.trials import Case, Probing, Trial

# Milliseconds before a request is sent, as a rule and where more is ordered, and after its
# response; how many times slower the processor is; and a time limit's growth: by the factor, and
# at least by the extra milliseconds.
SLOWED = {"hold": 700, "longer": 2500, "lag": 100, "throttle": 2, "factor": 3, "extra": 5000}
_HASTY = (Kind.READ, Kind.NAVIGATION)

Meter = Callable[[str, int], AbstractContextManager[Callable[[int, int], None]]]


class Stopped(Exception):
    """The probing ends here. Its text is why: "budget" or "interrupt"."""


class Rounds:
    """Batches the runs that the probes ask for.

    `meter` shows the progress of a round, and `keep` is called after each. A slowed request
    outlasts each of the `sleeps`, whether or not they are `proving` those.
    """

    def __init__(
        self,
        playwright: Playwright,
        config: Module | None,
        sleeps: Sequence[SleepSite],
        proving: bool,
        deadline: float | None,
        meter: Meter,
        keep: Callable[[], None],
    ) -> None:
        self._playwright, self._config, self._sleeps = playwright, config, sleeps
        self._proving = proving
        self._deadline, self._meter, self._keep = deadline, meter, keep

    def finish(self, probes: Iterable[Probing[None]]) -> None:
        """Raises `Stopped`, once each probe has been told what did come to an end."""
        waiting = {probe: trial for probe in probes if (trial := next(probe, None))}
        while waiting:
            if self._deadline is not None and monotonic() >= self._deadline:
                raise Stopped("budget")
            chosen = self._compatible(waiting)
            outcomes, stopped = self._run(list(chosen.values()))
            for probe, trial in chosen.items():
                own = {case: outcomes[case] for case in trial.cases}
                if stopped and not all(each.ran for each in own.values()):
                    continue
                del waiting[probe]
                try:
                    waiting[probe] = probe.send(own)
                except StopIteration:
                    continue
            self._keep()
            if stopped:
                raise Stopped(stopped)
        self._keep()

    def _compatible(self, waiting: dict[Probing[None], Trial]) -> dict[Probing[None], Trial]:
        """The trial that has waited longest, and all that cannot disturb it or each other."""
        chosen: dict[Probing[None], Trial] = {}
        taken: dict[object, bool] = {}
        for probe, trial in waiting.items():
            first = next(iter(chosen.values()), trial)
            changed = [each for each in self._sleeps if each.site in trial.replaced]
            cases = [*trial.cases, *(case for sleep in changed for case in sleep.affected)]
            needs = {case.group: trial.shares for case in cases} | {c.id: False for c in cases}
            is_free = all(taken[need] and needs[need] for need in needs if need in taken)
            if is_free and first.order.slow == trial.order.slow:
                chosen[probe] = trial
                taken |= needs
        return chosen

    def _run(self, trials: list[Trial]) -> tuple[dict[Case, Outcome], str | None]:
        orders = {case: trial.order for trial in trials for case in trial.cases}
        is_slowed = trials[0].order.slow
        plan = {
            "orders": {case.id: order._asdict() for case, order in orders.items()},
            "methods": list(METHODS),
            "navigations": NAVIGATIONS,
            "hasty": [name for name, kind in METHODS.items() if kind in _HASTY],
            "slowed": SLOWED if is_slowed else None,
            "has_sleeps": self._proving,
        }
        places = [(case.test.file.path, case.line) for case in orders]
        places += [(test.file.path, test.listed_line) for case in orders for test in case.chain]
        sources = self._sources(trials).texts()
        with self._meter(_activity(trials), len(orders)) as progress:

            def report(done: int) -> None:
                progress(done, len(orders))

            try:
                run = self._playwright.run(places, plan, sources, self._deadline, report)
            except PlaywrightFailed:
                # A global set-up may call the helper whose sleep was replaced.
                if not any(trial.replaced for trial in trials):
                    raise
                run = Run([])
        _require_unchanged(orders)
        events: dict[str | None, list[Event]] = defaultdict(list)
        for event in run.events:
            events[event.get("test")].append(event)
        outcomes = {
            case: outcome_from(events[case.id], case.test.steps, case.test.file.mask)
            for case in orders
        }
        return outcomes, run.stopped

    def _sources(self, trials: list[Trial]) -> Sources:
        sources = Sources()
        replaced = {site: wait for trial in trials for site, wait in trial.replaced.items()}
        for sleep in self._sleeps:
            if sleep.site in replaced:
                sources.replace_sleep(sleep.file, sleep.call, sleep.id, replaced[sleep.site])
            else:
                sources.watch_sleep(sleep.file, sleep.call, sleep.id)
        if trials[0].order.slow:
            tests = {case.test for trial in trials for case in trial.cases}
            sources.grow_limits(self._config, (step for test in tests for step in test.steps))
        return sources


def _activity(trials: list[Trial]) -> str:
    if trials[0].order.slow:
        return "Running slowed"
    is_skip = any(trial.order.leave_out for trial in trials)
    return "Running without the last action" if is_skip else "Running at full speed"


def _require_unchanged(cases: Iterable[Case]) -> None:
    """What ran has to be what the model read, or a result would land on the wrong step."""
    steps = (step for case in cases for step in case.test.steps)
    for module in {each.context.module for step in steps for each in step.stack}:
        try:
            is_same = Disk().read(module.path) == module.script.source.raw
        except Unreadable:
            is_same = False
        if not is_same:
            raise SuitewiseError(f"{module.path}: it changed during the probe; start it again")
