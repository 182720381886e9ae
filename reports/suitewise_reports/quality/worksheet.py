"""The `evidence` report: the scoring worksheet, with what can be measured filled in."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.git.log import Commit, read_log
from suitewise.git.repository import Repository
from suitewise.quality.formula import Grades
from suitewise.syntax.suffixes import is_script
from suitewise_reports.output.plain import counted, listed, printable
from suitewise_reports.quality import history
from suitewise_reports.quality.corpus import Corpus
from suitewise_reports.quality.history import CHURN_DAYS, Usage
from suitewise_reports.quality.levels import QUESTIONS
from suitewise_reports.quality.overlap import best, overlaps_with
from suitewise_reports.quality.profile import Aspect, Code, Profile, Secret
from suitewise_reports.quality.sheet import Closing
from suitewise_reports.quality.similar import aspects_text, relation_text

_LISTED = 5
_STRINGS_TRIED = 8
_LABEL_WIDTH = 14
_NOT_MEASURED = "the four values, which are yours to choose, and what unit tests really check"


def worksheet(
    corpus: Corpus, test: Profile, paths: Sequence[str], string: str | None, now: datetime
) -> str:
    """`paths` hold the code that the test guards. Raises `SuitewiseError` for an unknown one."""
    strings = [string] if string else _distinctive_strings(corpus, test)
    past, found = _history(corpus.workspace.root, test, paths, strings, now)
    sections = {
        "Scenario": [corpus.name(test)],
        "Behaviour": [f"{test.title} <what the user does, by which input, and what must follow>"],
        "Runs": [_runs(test) if test.runs else "never: it is skipped, or no project collects it"],
        "Overlaps": list(_overlaps(corpus, test)) or ["no other test shares a step with it"],
        "Unit/comp": [*_unit_tests(corpus, found), "<which unit tests pin the same logic?>"],
        "History": past,
        **_recorded(test),
    }
    lines = (
        f"{'' if index else label + ':':<{_LABEL_WIDTH}}{printable(line)}"
        for label, section in sections.items()
        for index, line in enumerate(section)
    )
    skipped = corpus.skipped_notes(with_steps=True)
    question = "What is the worst that a user would meet if this behaviour broke?"
    return "\n".join((*lines, "", Closing(skipped, _NOT_MEASURED, question).text()))


def _runs(test: Profile) -> str:
    modes = (step for step in test.setting if Aspect.MODE in step.aspects)
    return "; ".join(dict.fromkeys(step.label for step in modes)) or "no modes or variants"


def _overlaps(corpus: Corpus, test: Profile) -> Iterator[str]:
    for pair in best(overlaps_with(test, corpus.comparable()), _LISTED):
        yield (
            f"{corpus.name(pair.theirs)}: {pair.jaccard:.2f},"
            f" {pair.shared}/{len(test.identities)} steps shared; {relation_text(pair)}"
        )
        yield f"  {aspects_text(pair)}"


def _unit_tests(corpus: Corpus, usages: list[Usage]) -> Iterator[str]:
    """The tests of other tools that mention each of the test's strings."""
    for found in usages:
        if names := [name for name in found.tests if not _is_the_suites(corpus, name)]:
            yield f'"{found.string}" is also in {listed(names, _LISTED)}'


def _is_the_suites(corpus: Corpus, name: str) -> bool:
    membership = corpus.workspace.project.membership
    path = os.path.join(membership.configs.top_of(corpus.tests[0].path), name)
    with suppress(Unreadable):
        return is_script(path) and membership.is_suite_code(path)
    return False


def _recorded(test: Profile) -> dict[str, list[str]]:
    sections = {name.capitalize(): [f"<1-5> {QUESTIONS[name]}"] for name in Grades._fields}
    sections["Score"] = ["<suitewise quality score I C K D>"]
    sections["Note"] = ["<behaviour>; <deciding factor>"]
    if test.field_problem:
        sections["Recorded"] = [f"malformed: {test.field_problem}"]
    elif test.grades:
        grades = ",".join(map(str, test.grades))
        sections["Recorded"] = [f"{grades}, score {test.grades.score}: {test.note}"]
    return sections


def _distinctive_strings(corpus: Corpus, test: Profile) -> list[str]:
    """Rarest in the suite first; of equally rare ones, those that read as text on a screen."""
    mine = {
        value
        for step in test.steps
        for value in step.values
        if _is_searchable(value) and not isinstance(value, (Code, Secret))
    }
    holders = Counter(
        value
        for other in corpus.tests
        for value in mine.intersection(value for step in other.steps for value in step.values)
    )
    ordered = sorted(
        mine, key=lambda text: (holders[text], not text[0].isupper(), -len(text), text)
    )
    return [*ordered[:_STRINGS_TRIED], *filter(_is_searchable, [test.title])]


def _is_searchable(text: str) -> bool:
    """Escapes and variables are spelled differently in the files than in their values."""
    is_literal = text.isprintable() and not set(text) & set('$"\\')
    return is_literal and sum(map(str.isalpha, text)) >= 3 and len(text) <= 200


def _history(
    root: str, test: Profile, paths: Sequence[str], strings: list[str], now: datetime
) -> tuple[list[str], list[Usage]]:
    try:
        repository = Repository.find(test.path)
        absent = "the test is in no git repository" if repository is None else "no commit yet"
    except SuitewiseError as error:
        repository, absent = None, str(error)
    if repository is None or not repository.has_commits:
        return [f"no git history ({absent}), so churn, fixes and origin are unknown"], []
    names = [_tracked_name(repository, root, path) for path in paths]
    usages = [history.usage(repository, string) for string in strings]
    found = history.best_usage(usages, names)
    lines = []
    if repository.is_shallow:
        lines.append(
            "the history is shallow, so these counts may be too low: git fetch --unshallow"
        )
    lines += _activity(repository, names or [repository.relative(test.path)], now)
    if not names:
        lines.append("that is the test's own file; --paths measures the code that it guards")
    if found and found.product and not names:
        lines.append(f'"{found.string}" is in {listed(found.product, _LISTED)}')
    if found:
        lines.append(_origin(repository, found.string))
    return lines, usages


def _tracked_name(repository: Repository, root: str, path: str) -> str:
    name = repository.relative(os.path.join(root, path))
    if name.partition("/")[0] == "..":
        raise SuitewiseError(f"{path}: outside the test's repository")
    if not os.path.lexists(repository.absolute(name)) and not read_log(repository, [name]):
        raise SuitewiseError(f"{path}: no such file or folder, now or in the history")
    return name


def _activity(repository: Repository, names: list[str], now: datetime) -> Iterator[str]:
    commits = read_log(repository, names)
    recent, fixes = history.churn(commits, now), [commit for commit in commits if commit.is_fix]
    yield (
        f"{counted(recent, 'commit')} in {CHURN_DAYS} days ({history.churn_band(recent)} churn)"
        f" in {listed(names, _LISTED)}"
    )
    yield f"{counted(len(fixes), 'fix commit')} of {len(commits):,} in all"
    yield from (f"  {_described(commit)}" for commit in fixes[: 2 * _LISTED])
    if len(fixes) > 2 * _LISTED:
        yield f"  and {len(fixes) - 2 * _LISTED:,} older"


def _origin(repository: Repository, string: str) -> str:
    """Of the oldest commit, anywhere in the tree, that added the string."""
    try:
        commits = read_log(repository, (), "--no-renames", f"-S{string}")
    except SuitewiseError as error:
        return f'origin of "{string}": unknown, since {error}'
    if not commits:
        return f'origin of "{string}": not in any commit'
    commit = commits[-1]
    if commit.is_first and repository.is_shallow:
        return f'origin of "{string}": {commit.id} or earlier, where the shallow history ends'
    regression = " (a fix, so the test may guard a known regression)" if commit.is_fix else ""
    return f'origin of "{string}": {_described(commit)}{regression}'


def _described(commit: Commit) -> str:
    return f"{commit.id} {commit.date} {commit.subject}"
