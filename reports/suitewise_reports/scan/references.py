"""Which tests reference each main file, and which only reach it through other code."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

from suitewise_reports.scan.facts import Role, SourceFile
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.links.go import GoLinks
from suitewise_reports.scan.links.modules import ModuleLinks
from suitewise_reports.scan.links.namespaces import NamespaceLinks
from suitewise_reports.scan.links.python import PythonLinks
from suitewise_reports.scan.links.rust import RustLinks
from suitewise_reports.scan.links.scripts import ScriptLinks

_Item = TypeVar("_Item")


class References:
    def __init__(self, inventory: Inventory) -> None:
        self._files = inventory.files
        self._links: dict[str, ModuleLinks | GoLinks | NamespaceLinks] = {
            "js": ScriptLinks(inventory),
            "python": PythonLinks(inventory),
            "rust": RustLinks(inventory),
            "go": GoLinks(inventory),
            "java": NamespaceLinks(inventory, "java"),
            "csharp": NamespaceLinks(inventory, "csharp"),
        }
        self.used_by_tests_in = cache(lambda file: self._targets(file, in_tests=True))
        self.used_by_code_in = cache(lambda file: self._targets(file, in_tests=False))
        self.helpers_of = cache(self._helpers_of)

    def subjects_of(self, test: SourceFile) -> set[SourceFile]:
        """The main files that a test file names, itself or through test helpers."""
        users = (test, *self.helpers_of(test))
        used = {test}.union(*map(self.used_by_tests_in, users))
        return {file for file in used if file.role is Role.MAIN}

    def tests_by_subject(self, tests: Iterable[SourceFile]) -> dict[SourceFile, list[SourceFile]]:
        found = defaultdict(list)
        for test in tests:
            for subject in self.subjects_of(test):
                found[subject].append(test)
        return dict(found)

    def reached_from(self, files: Iterable[SourceFile]) -> set[SourceFile]:
        return closure(files, self.used_by_code_in)

    def _helpers_of(self, test: SourceFile) -> set[SourceFile]:
        """To borrow one function from a file of other tests is not to share its subjects."""

        def helpers(file: SourceFile) -> Iterable[SourceFile]:
            used = (other for other in self.used_by_tests_in(file) if other.role is Role.TEST)
            return (other for other in used if not other.tests or _inherits(file, other))

        return closure([test], helpers) - {test}

    def _targets(self, file: SourceFile, in_tests: bool) -> frozenset[SourceFile]:
        paths = self._links[file.ecosystem].targets(file, file.test if in_tests else file.main)
        return frozenset(self._files[path] for path in paths if path != file.path)


def _inherits(test: SourceFile, other: SourceFile) -> bool:
    bases = {base for suite in test.suites for base in suite.bases}
    return any(suite.name in bases for suite in other.suites)


def closure(start: Iterable[_Item], step: Callable[[_Item], Iterable[_Item]]) -> set[_Item]:
    found = set(start)
    pending = list(found)
    while pending:
        new = set(step(pending.pop())) - found
        found |= new
        pending += new
    return found
