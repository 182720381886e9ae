"""Finds the matchers, selectors, roles and titles that a custom rule names."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from suitewise.config.settings import BadSetting
from suitewise.config.spelling import quoted
from suitewise.model.api_calls import method_span
from suitewise.model.file import SuiteFile
from suitewise.model.titles import titles_in
from suitewise.rule import Cause, TextPattern
from suitewise.source import Spanned

Found = tuple[Spanned, tuple[Cause, ...]]
Finder = Callable[[SuiteFile], Iterable[Found]]


def by_matcher(given: Sequence[str]) -> Finder:
    """`not.toBe` is found wherever these links follow each other, and so is `not` or `soft`."""
    for each in given:
        if not re.fullmatch(r"[\w$]+(?:\.[\w$]+)*", each):
            raise BadSetting("matcher", f'{quoted(each)} is no matcher, as "not.toBeVisible" is')
    wanted = [f".{each.removeprefix('expect.')}." for each in given]

    def find(file: SuiteFile) -> Iterator[Found]:
        for one in file.assertions:
            links = ["soft"] * one.is_soft + ["poll"] * one.is_poll + [*one.modifiers, one.matcher]
            if one.call and any(each in f".{'.'.join(links)}." for each in wanted):
                yield method_span(one.call), ()

    return find


def by_selector(pattern: TextPattern) -> Finder:
    def find(file: SuiteFile) -> Iterator[Found]:
        return ((one.argument, one.causes) for one in file.selectors if pattern.matches(one.text))

    return find


def by_role(given: Sequence[str]) -> Finder:
    for each in given:
        if not re.fullmatch("[A-Za-z-]+", each):
            raise BadSetting("role", f'{quoted(each)} is no role, as "alert" is')
    roles = {each.lower() for each in given}

    def find(file: SuiteFile) -> Iterator[Found]:
        for api in file.api_calls("getByRole"):
            for role in file.literals(api.call.args[0]).found if api.call.args else ():
                if str(role.constant).lower() in roles:
                    yield api.span, file.cause(role, "The role is written here.")
        for selector in file.selectors:
            named = (body.partition("[")[0] for engine, body in selector.parts if engine == "role")
            if not roles.isdisjoint(each.strip().lower() for each in named):
                yield selector.argument, selector.causes

    return find


def by_title(pattern: TextPattern, kinds: Collection[str]) -> Finder:
    def find(file: SuiteFile) -> Iterator[Found]:
        for title in file.shared(titles_in):
            if title.kind in kinds and title.text is not None and pattern.matches(title.text):
                yield title.node, ()

    return find
