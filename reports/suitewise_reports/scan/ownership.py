"""Which component's ratio each test file counts towards."""

from collections import Counter, defaultdict
from os.path import basename

from suitewise_reports.scan.components import Component
from suitewise_reports.scan.coverage import Coverage
from suitewise_reports.scan.facts import Role, SourceFile
from suitewise_reports.scan.layers import BROWSER_DRIVERS
from suitewise_reports.scan.manifests import Package
from suitewise_reports.scan.path_roles import folders_above

# A test that shares the name or the folder name of a file is about it, whatever else it uses.
_NAMESAKE_VOTES = 10


def assign_tests(
    components: list[Component], test_code: list[SourceFile], coverage: Coverage
) -> list[SourceFile]:
    """By folder, then by what it references, within its package. Returns those left over."""
    component_of = {file: component for component in components for file in component.files}
    by_folder = {file.folder: component for file, component in reversed(component_of.items())}
    by_package: defaultdict[Package | None, set[Component]] = defaultdict(set)
    for file, component in component_of.items():
        by_package[file.package].add(component)

    def owner(test: SourceFile) -> Component | None:
        local, drives = by_package[test.package], test.frameworks.keys() & BROWSER_DRIVERS
        if len(components) == 1 or (len(local) == 1 and not drives):
            return next(iter(local or components))
        votes: Counter[Component] = Counter()
        # What a browser test imports is a constant or two, and says nothing of its subject.
        for subject in coverage.named.get(test, ()) if not drives else ():
            if subject in component_of:
                is_namesake = subject.name.partition(".")[0].lower() in test.name.lower()
                is_mirrored = basename(subject.folder) == basename(test.folder)
                votes[component_of[subject]] += 1 + _NAMESAKE_VOTES * (is_namesake + is_mirrored)
        nearby = [f for f in folders_above(test.path) if f in by_folder and (f or not test.folder)]
        if nearby and (not votes or by_folder[nearby[0]] in votes):
            return by_folder[nearby[0]]
        return max(votes, key=lambda c: (c in local, votes[c], c.main_loc, c.name), default=None)

    files = [file for file in test_code if file.role is Role.TEST]
    owners = {file: owner(file) for file in files if file.test_count}
    for test in list(owners):
        for helper in coverage.helpers[test]:
            owners.setdefault(helper, owners[test])
    unmapped: list[SourceFile] = []
    for file in files:
        found = owners[file] if file in owners else owner(file)
        (found.tests if found else unmapped).append(file)
    return unmapped
