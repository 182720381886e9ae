"""What happened in one run of one test, with each call matched to its step in the model."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from suitewise.masking import Mask
from suitewise.model.api_calls import ACTIONS, NAVIGATIONS, READS, REQUESTS, Kind
from suitewise.model.setting import Setting
from suitewise.model.steps import Phase, Step
from suitewise.runs.stacks import Frame, is_at, step_at
from suitewise_probe.playwright import Event, first_line

# The methods that the preload records. The reporter tells of the rest, and of the assertions.
METHODS = {
    **dict.fromkeys(("evaluate", "evaluateAll", "$eval", "$$eval", "content", *READS), Kind.READ),
    **dict.fromkeys(("close", "screenshot"), Kind.OTHER),
    **dict.fromkeys(REQUESTS, Kind.REQUEST),
    **dict.fromkeys(ACTIONS, Kind.ACTION),
    **dict.fromkeys(NAVIGATIONS, Kind.NAVIGATION),
}
# An id, a token or an address in a path.
_VARIES = re.compile(r"\d+|(?=.*\d).{8,}|(?=.*[A-Z])(?=.*[a-z]).{20,}|.*(?:@|%40|[=;]).*")


class Moment(NamedTuple):
    """One call. It has a `key` if the preload can act on it."""

    kind: Kind
    step: Step | None
    start: float
    end: float
    failed: bool
    in_body: bool
    name: str = ""
    key: str | None = None

    def has(self, setting: Setting) -> bool:
        return self.step is not None and bool(self.step.setting & setting)

    @property
    def is_check(self) -> bool:
        return self.kind is Kind.ASSERTION or bool(self.step and self.step.waits_for_a_condition)

    @property
    def retries(self) -> bool:
        """Whether it goes on looking until what it wants is there."""
        assertion = self.step.operation.assertion if self.step else None
        waits = self.kind is Kind.WAIT or bool(assertion and assertion.retries)
        return waits or self.has(Setting.RETRIED)


class Request(NamedTuple):
    """One of the application's. It is `cut` if its page went away first."""

    method: str
    path: str
    start: float
    end: float
    cut: bool

    def __str__(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def writes(self) -> bool:
        return self.method not in ("GET", "HEAD", "OPTIONS")


class Nap(NamedTuple):
    """One passage through a sleep. `changed` is when the page last changed before its end."""

    id: int
    start: float
    end: float
    changed: float = 0
    replaced: bool = False
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None


class Outcome(NamedTuple):
    """How a test ended in one run.

    `status` is Playwright's, and empty for a test that never began. Times are milliseconds.
    """

    status: str = ""
    start: float = 0
    error: str = ""
    moments: Sequence[Moment] = ()
    failure: Moment | None = None
    requests: Sequence[Request] = ()
    naps: Sequence[Nap] = ()
    left_out: bool = False

    @property
    def ran(self) -> bool:
        return self.status in ("passed", "failed", "timedOut")

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def end(self) -> float:
        return max((each.end for each in self.moments), default=self.start)

    def under_way(self, start: float, end: float) -> list[Request]:
        """The requests that were open at some time in this stretch, writes first."""
        found = [each for each in self.requests if each.start <= end and each.end > start]
        return sorted(found, key=lambda each: (not each.writes, -each.start))

    def trigger(self, time: float) -> Moment | None:
        """The last action or navigation that began before a time."""
        kinds = (Kind.ACTION, Kind.NAVIGATION)
        before = (each for each in reversed(self.moments) if each.start <= time)
        return next((each for each in before if each.kind in kinds), None)


def outcome_from(events: Iterable[Event], steps: Sequence[Step], mask: Mask) -> Outcome:
    by_type: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        by_type[event["type"]].append(event)
    if not by_type["result"]:
        return Outcome()
    result = by_type["result"][0]
    errors = result["errors"]
    moments = list(_moments([*by_type["call"], *by_type["step"]], steps))
    ends = {event["id"]: (event["time"], event["cut"]) for event in by_type["response"]}
    requests = [
        Request(
            each["method"],
            general_path(mask(each["path"])),
            each["time"],
            *ends.get(each["id"], (inf, True)),
        )
        for each in by_type["request"]
    ]
    naps = [
        Nap(**{key: each[key] for key in Nap._fields if key in each}) for each in by_type["sleep"]
    ]
    return Outcome(
        status="expected to fail" if result["expected"] == "failed" else result["status"],
        start=result["start"],
        error=mask(first_line(errors[0]["message"])) if errors else "",
        moments=moments,
        failure=_failure(moments, errors, steps),
        requests=requests,
        naps=naps,
        left_out=bool(by_type["left out"]),
    )


def general_path(path: str) -> str:
    """With a star for each part that may differ from run to run, or be a secret."""
    parts = path.split("/")
    return "/".join("*" if "*" in part or _VARIES.fullmatch(part) else part for part in parts)


def _moments(events: list[Event], steps: Sequence[Step]) -> Iterator[Moment]:
    # A helper's check has one place for all its calls, so the search goes on from the last match.
    position = 0
    positions = {id(step): index for index, step in enumerate(steps)}
    known: dict[object, Step | None] = {}
    for event in sorted(events, key=lambda each: (each["start"], each["end"])):
        frames = tuple(Frame(*frame) for frame in event["frames"])
        is_call = event["type"] == "call"
        key = frames, None if is_call else position
        if key not in known:
            known[key] = step_at([*steps[position:], *steps[:position]], frames)
        step = known[key]
        if not is_call and step and not is_at(step, frames[0]):
            step = None
        position = positions[id(step)] if step else position
        times = event["start"], event["end"], event.get("failed", False)
        if is_call:
            kind = Kind.OTHER if event["trial"] else METHODS[event["name"]]
            in_body = step is not None and step.phase is Phase.BODY
            yield Moment(kind, step, *times, in_body, event["name"], event["key"])
        elif event["is_check"]:
            yield Moment(Kind.ASSERTION, step, *times, not event["in_hook"])
        elif step and step.kind not in (Kind.SLEEP, Kind.UNKNOWN):
            yield Moment(step.kind, step, *times, not event["in_hook"])


def _failure(moments: list[Moment], errors: list[Event], steps: Sequence[Step]) -> Moment | None:
    """The call that failed the test. An error that the test's own code threw follows its last."""
    if not errors or not moments:
        return None
    failed = [each for each in moments if each.failed and not each.has(Setting.RETRIED)]
    for error in errors:
        frames = [Frame(*frame) for frame in error["frames"]]
        step = step_at(steps, frames)
        for each in reversed(failed):
            if step and each.step and each.step.call is step.call:
                return each._replace(step=step)
    uncaught = [each for each in failed if not each.has(Setting.CAUGHT)]
    if uncaught:
        return uncaught[0]
    last = next((each for each in reversed(moments) if each.in_body), moments[-1])
    return Moment(Kind.UNKNOWN, None, last.end + 1, last.end + 1, True, last.in_body)
