"""Finds the Playwright tests that are flaky or cannot fail.

The names in `__all__` are the public API. Submodules are internal and may change.
"""

from typing import TYPE_CHECKING

from suitewise.errors import SuitewiseError
from suitewise.findings import Finding, Report, Severity

if TYPE_CHECKING:
    from suitewise.workspace import Workspace

__version__ = "0.1.0"
__all__ = ["Finding", "Report", "Severity", "SuitewiseError", "Workspace"]


def __getattr__(name: str) -> object:
    # Commands that check nothing should not pay for loading the parser.
    if name == "Workspace":
        from suitewise.workspace import Workspace

        return Workspace
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
