"""Reads a suite for the audit or the preflight, or says why there is none."""

import os
from collections.abc import Callable, Collection, Sequence

from suitewise.errors import SuitewiseError
from suitewise.files.base import Files
from suitewise.rule import Rule
from suitewise.workspace import Workspace
from suitewise_reports.audit.categories import RULE_IDS
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.output.plain import relative_path


def read_suite(
    root: str,
    rules: Collection[Rule],
    paths: Sequence[str],
    *,
    files: Files | None = None,
    jobs: int | None = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Suite:
    """The rules that the audit counts run whatever the config says. Raises `SuitewiseError`."""
    counted = [rule.id for rule in rules if rule.id in RULE_IDS]
    workspace = Workspace(root, rules, files=files, select=counted, fixes="none")
    absolute = [os.path.normpath(os.path.join(workspace.root, path)) for path in paths]
    suite = Suite(workspace, absolute, jobs, progress)
    if not suite.cases:
        unread = [f"; {relative_path(each.path, root)}: {each.reason}" for each in suite.skipped]
        raise SuitewiseError(
            f"{', '.join(paths)}: no Playwright, WebdriverIO or Gherkin test was found"
            + "".join(unread[:1] or ["; `suitewise scan` reads other kinds of test"])
        )
    return suite
