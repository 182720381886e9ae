"""Which tests' steps have changed since their field last did."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.paths import common_folder
from suitewise.git.batch import Blobs
from suitewise.git.repository import Repository
from suitewise.quality.field import QualityField, quality_fields
from suitewise.quality.scenario import ScenarioFile
from suitewise.source import Source
from suitewise.workspace import Workspace
from suitewise_reports.quality.corpus import Corpus
from suitewise_reports.quality.profile import Profile
from suitewise_reports.quality.recording import read_as
from suitewise_reports.quality.scenario_profile import scenario_profile
from suitewise_reports.quality.versions import Version, Versions


def staleness(corpus: Corpus) -> tuple[dict[Profile, Version], str | None]:
    """The changed tests, each with the commit that scored it, and what git could not tell."""
    scored = [test for test in corpus.tests if test.grades and test.has_comparable_steps]
    if not scored:
        return {}, None
    unknown = "changes to steps since scoring were not looked for"
    try:
        repository = Repository.find(common_folder([test.path for test in scored]))
        if repository is None or not repository.has_commits:
            return {}, f"There is no git history, so {unknown}."
        with closing(Blobs(repository)) as blobs:
            changed = dict(_History(corpus.workspace, repository, blobs).changed(scored))
    except SuitewiseError as error:
        return {}, f"{error}, so {unknown}."
    shallow = "The git history is shallow, so steps that changed before it begins are not seen."
    return changed, shallow if repository.is_shallow else None


class _History:
    """Finds the commit that scored a test, and compares its steps then and now."""

    def __init__(self, workspace: Workspace, repository: Repository, blobs: Blobs) -> None:
        self._workspace = workspace
        self._repository = repository
        self._blobs = blobs
        self._sources: dict[bytes, Source] = {}
        self._tests: dict[bytes, list[Profile]] = {}

    def changed(self, tests: list[Profile]) -> Iterator[tuple[Profile, Version]]:
        by_name: dict[str, list[Profile]] = defaultdict(list)
        for test in tests:
            by_name[self._repository.relative(self._workspace.files.real(test.path))].append(test)
        # Whole top-level folders, so that a move between the folders below is seen as one.
        folders = {name.partition("/")[0] if "/" in name else "." for name in by_name} - {".."}
        versions = Versions(self._repository, sorted(folders))
        for name, neighbours in by_name.items():
            self._sources.clear()
            self._tests.clear()
            for test in neighbours:
                with suppress(Unreadable):
                    version = versions.since(name, self._field_finder(test))
                    then = version and self._as_scored(test, neighbours, version)
                    if version and then and then.sequence != test.sequence:
                        yield test, version

    def _field_finder(self, test: Profile) -> Callable[[bytes], bool]:
        if test.line is None:
            return lambda content: any(
                _same(field, test.field) for field in quality_fields(self._scenario(test, content))
            )
        # Parsing every version of a script would be slow, and nothing reformats a comment.
        now = Source(self._workspace.files.read(test.path))
        text = now.slice(test.field.value).encode() if test.field else b""
        return lambda content: text in self._source(content).data

    def _as_scored(self, test: Profile, others: list[Profile], version: Version) -> Profile | None:
        content = version.content
        if test.line is None:
            return scenario_profile(self._scenario(test, content))
        if content not in self._tests:
            self._tests[content] = read_as(self._workspace, test.path, self._source(content).raw)
        found = [old for old in self._tests[content] if _same(old.field, test.field)]
        # The field identifies a test through a change of title, unless another has a copy of it.
        if len(found) > 1 or sum(_same(other.field, test.field) for other in others) > 1:
            found = [old for old in found if old.title == test.title]
        return found[0] if len(found) == 1 else None

    def _scenario(self, test: Profile, content: bytes) -> ScenarioFile:
        return ScenarioFile(test.path, self._source(content), None, self._workspace.files)

    def _source(self, content: bytes) -> Source:
        if content not in self._sources:
            self._sources[content] = Source(self._blobs.read(content))
        return self._sources[content]


def _same(one: QualityField | None, other: QualityField | None) -> bool:
    """A corrected score is no new grading."""
    return bool(one and other and (one.grades, one.note) == (other.grades, other.note))
