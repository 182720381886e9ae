"""Which files of the repository a piece of code refers to, by each language's own rules."""

from collections.abc import Mapping
from typing import Protocol

from suitewise_reports.scan.facts import SourceFile, Usage
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.links.go import GoLinks
from suitewise_reports.scan.links.namespaces import NamespaceLinks
from suitewise_reports.scan.links.python import PythonLinks
from suitewise_reports.scan.links.rust import RustLinks
from suitewise_reports.scan.links.scripts import ScriptLinks


class Links(Protocol):
    """Finds the files that a piece of code refers to, in one language."""

    def targets(self, file: SourceFile, usage: Usage) -> set[str]: ...


def links_by_ecosystem(inventory: Inventory) -> Mapping[str, Links]:
    return {
        "js": ScriptLinks(inventory),
        "python": PythonLinks(inventory),
        "rust": RustLinks(inventory),
        "go": GoLinks(inventory),
        "java": NamespaceLinks(inventory, "java"),
        "csharp": NamespaceLinks(inventory, "csharp"),
    }
