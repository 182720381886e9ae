"""Hover on a test's title: its steps in order, with sleeps and the unchecked stretch marked."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from suitewise.model.api_calls import Kind
from suitewise.model.operations import Site
from suitewise.model.setting import Setting, setting_of
from suitewise.model.steps import Phase, Step
from suitewise.model.tests import Test
from suitewise.model.unchecked import unchecked_steps
from suitewise.syntax.nodes import Call, Member, Name, This
from suitewise_reports.output.plain import counted
from suitewise_server.lsp.markup import Markup, Piece, joined

Link = Callable[[str, int, int], str | None]

# With these, a row seldom wraps and the list fits in VS Code's 250 pixels.
_MOST_ROWS = 8
_MOST_IN_A_ROW = 4
_LONGEST_CODE = 64
_LONGEST_NAME = 32
_NOUNS = {
    Kind.ASSERTION: "check",
    Kind.OTHER: "other call",
    Kind.UNKNOWN: "unknown call",
}
_SETTINGS = {
    Setting.HANDLER: "in a handler",
    Setting.RETRIED: "retried",
    Setting.CAUGHT: "caught",
    Setting.CONDITION: "conditional",
    Setting.LOOP: "in a loop",
}


class _Part(NamedTuple):
    """Steps that are shown as one: a row, or an entry in a row. `is_folded` leaves their count."""

    steps: list[Step]
    is_folded: bool = False


def describe_steps(markup: Markup, test: Test, link: Link) -> None:
    markup.section()
    steps = _StepList(test, link)
    markup.lines([steps.headline(), *steps.rows()])


class _StepList:
    def __init__(self, test: Test, link: Link) -> None:
        self._test, self._link = test, link
        self._unchecked = unchecked_steps(test)
        self._unchecked_ids = set(map(id, self._unchecked))

    def headline(self) -> list[Piece]:
        test, steps = self._test, self._test.steps
        if test.body is None:
            return [Piece("The steps of this test are out of sight.")]
        facts = [counted(sum(step.kind is Kind.ASSERTION for step in steps), "check")]
        if sleeps := [step for step in steps if step.kind is Kind.SLEEP]:
            facts.append(_sleeping(sleeps))
        if unknown := sum(step.kind is Kind.UNKNOWN for step in steps):
            facts.append(counted(unknown, _NOUNS[Kind.UNKNOWN]))
        if self._unchecked:
            facts.append(f"{counted(len(self._unchecked), 'step')} unchecked at the end")
        title = counted(len(steps), "step") + ("" if test.runs else ", skipped")
        return [Piece(title, "bold"), Piece(f": {', '.join(facts)}")]

    def rows(self) -> Iterator[list[Piece]]:
        test = self._test
        before, after = (
            [step for step in test.steps if step.phase is phase]
            for phase in (Phase.SETUP, Phase.TEARDOWN)
        )
        calls = [list(steps) for _, steps in groupby(test.own_steps, lambda step: step.origin)]
        if before:
            yield [Piece("Set-up: "), *self._entries(before)]
        for part in self._fitted(calls, _MOST_ROWS - bool(before) - bool(after)):
            yield self._folded_row(part.steps) if part.is_folded else self._row(part.steps)
        if after:
            yield [Piece("Teardown: "), *self._entries(after)]

    def _row(self, steps: list[Step]) -> list[Piece]:
        first = steps[0]
        own = first.own_calls[-1]
        row = [self._line(own.site), Piece(" ")]
        if all(id(step) in self._unchecked_ids for step in steps):
            row += Piece("unchecked", "bold"), Piece(" ")
        if len(steps) > 1 or first.operation is not own:
            row += Piece(_name(own.call), "code"), Piece(" → "), *self._entries(steps)
        else:
            if first.kind is Kind.SLEEP:
                row += Piece(_sleeping(steps), "bold"), Piece(" ")
            row.append(Piece(self._code(own.site), "code"))
        notes = [
            words
            for flag, words in _SETTINGS.items()
            if all(flag in step.setting for step in steps)
        ]
        if len(steps) == 1 and first.kind is Kind.UNKNOWN:
            notes.insert(0, "not followed")
        elif all(Setting.UNAWAITED in s.setting and s.kind is not Kind.LISTENER for s in steps):
            notes.insert(0, "not awaited")
        elif first.kind is Kind.WAIT and Setting.UNAWAITED in setting_of(own):
            notes.insert(0, "now awaited")
        return [*row, Piece(f" ({notes[0]})")] if notes else row

    def _folded_row(self, steps: list[Step]) -> list[Piece]:
        first, last = (self._line(step.own_calls[-1].site) for step in (steps[0], steps[-1]))
        lines = [first] if first == last else [first, Piece("–"), last]
        kinds = Counter(step.kind for step in steps if step.kind is not Kind.SLEEP).most_common()
        counts = [counted(count, _NOUNS.get(kind, kind.value)) for kind, count in kinds[:3]]
        if rest := sum(count for _, count in kinds[3:]):
            counts.append(f"{rest:,} more")
        entries = [[Piece(each)] for each in counts] + [[each] for each in self._marks(steps)]
        return [*lines, Piece(" "), *joined(entries)]

    def _entries(self, steps: list[Step]) -> list[Piece]:
        """A helper's code is shown by names alone, so no value of its file can get out."""
        entries = []
        is_unchecked = id(steps[0]) in self._unchecked_ids
        for (first, *rest), is_folded in self._fitted([[step] for step in steps], _MOST_IN_A_ROW):
            entry: list[Piece] = []
            if id(first) in self._unchecked_ids and not is_unchecked:
                is_unchecked = True
                entry += Piece("unchecked", "bold"), Piece(" ")
            if is_folded:
                marks = self._marks([first, *rest], unchecked=not is_unchecked)
                entry.append(Piece(f"{1 + len(rest):,} more", link=self._to(first.site)))
                entry += (piece for mark in marks for piece in (Piece(" with "), mark))
            elif first.kind is Kind.SLEEP:
                entry.append(Piece(_sleeping([first]), "bold", self._to(first.site)))
            else:
                name = _name(first.call) + "?" * (first.kind is Kind.UNKNOWN)
                entry.append(Piece(name, link=self._to(first.site)))
            entries.append(entry)
        return joined(entries)

    def _marks(self, steps: list[Step], unchecked: bool = True) -> Iterator[Piece]:
        """What a fold must not hide."""
        if sleeps := [step for step in steps if step.kind is Kind.SLEEP]:
            yield Piece(_sleeping(sleeps), "bold", self._to(sleeps[0].site))
        if unchecked and (left := [step for step in steps if id(step) in self._unchecked_ids]):
            yield Piece(f"{len(left):,} unchecked", "bold", self._to(left[0].site))

    def _fitted(self, groups: list[list[Step]], most: int) -> list[_Part]:
        """Folds neighbours until `most` parts are left. The marked ones and the ends stay open."""
        if len(groups) <= most:
            return [_Part(group) for group in groups]
        start = self._unchecked[0] if self._unchecked else None
        last = len(groups) - 1

        def rank(at: int) -> tuple[bool, bool, int]:
            starts_stretch = any(step is start for step in groups[at])
            sleeps = any(step.kind is Kind.SLEEP for step in groups[at])
            return not starts_stretch, not sleeps, min(at, last - at)

        def runs(shown: set[int]) -> list[list[int]]:
            parts = groupby(range(last + 1), lambda at: at if at in shown else None)
            return [list(run) for _, run in parts]

        shown: set[int] = set()
        for at in sorted(range(last + 1), key=rank)[: 4 * most]:
            if len(runs(shown | {at})) <= most:
                shown.add(at)
        return [
            _Part([step for at in run for step in groups[at]], len(run) > 1) for run in runs(shown)
        ]

    def _code(self, site: Site) -> str:
        file, call = self._test.file, site.node
        assert isinstance(call, Call)
        if site.module is not file.module:
            return _name(call)
        text = " ".join(file.masked_source.slice(file.masked_span(call)).split())
        text = text.replace(" .", ".")
        if len(text) <= _LONGEST_CODE:
            return text
        # The end of a chain says what is done; a long argument would hide it.
        method = text.rfind(f".{call.name}(")
        tail = text[method:][: _LONGEST_CODE // 2] if method > _LONGEST_CODE // 2 else ""
        ending = "" if tail and text.endswith(tail) else "…"
        return f"{text[: _LONGEST_CODE - len(tail) - 2]}{'…' * bool(tail)}{tail}{ending}"

    def _line(self, site: Site) -> Piece:
        line = site.module.script.source.line_of(site.node.start)
        return Piece(str(line), link=self._to(site))

    def _to(self, site: Site) -> str | None:
        return self._link(site.module.path, *site.module.script.source.position(site.node.start))


def _name(call: Call) -> str:
    """With its receiver's, as in `saveButton.click`."""
    owner = call.receiver
    word = owner.name if isinstance(owner, (Name, Member)) else ""
    name = call.name or ("super" if isinstance(call.callee, This) else "call")
    full = name if word in ("", "page", "this") else f"{word}.{name}"
    if len(full) <= _LONGEST_NAME:
        return full
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _sleeping(sleeps: Sequence[Step]) -> str:
    known = [ms for step in sleeps if (ms := step.milliseconds) is not None]
    words = "sleep" if len(sleeps) == 1 else counted(len(sleeps), "sleep")
    if not known:
        return words
    total = sum(known)
    time = f"{total:g} ms" if total < 1000 else f"{total / 1000:g} s"
    return f"{words} of {'over ' * (len(known) < len(sleeps))}{time}"
