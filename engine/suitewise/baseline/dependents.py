"""Finds the files in which a change can cause a finding without touching them."""

import os
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from suitewise.baseline.checked import CheckedFiles
from suitewise.baseline.numbers import Search, altered_numbers, names_a_number, users_of
from suitewise.files.paths import relative
from suitewise.git.changes import FileChange
from suitewise.syntax.suffixes import is_script
from suitewise.syntax.tokens import code_only
from suitewise.workspace import Workspace

if TYPE_CHECKING:
    from suitewise.baseline.comparison import Baseline

_EXPORT = r"(?m)(?:^|[;}])[ \t]*(?:export[\s{*]|exports\.|module\.exports\b)"


def dependent_files(
    changes: Sequence[FileChange],
    now: CheckedFiles,
    baseline: Callable[[], "Baseline"],
    search: Search,
) -> list[str]:
    """The files that may use the shared suite code, or the constants, that have changed."""
    workspace = now.workspace
    shared = [change.old for change in changes if change.old and _is_shared(change, now, baseline)]
    users = now.reports(_users_of_numbers(changes, now, baseline, search))
    used_in = [report.path for report in users if report.checked]
    shared += [path for path in used_in if _exports(workspace.files.text(path))]
    folders = {folder for path in shared for folder in _suite_folders(workspace, path)}
    return workspace.discover([*filter(workspace.files.is_folder, folders), *used_in])


def _users_of_numbers(
    changes: Sequence[FileChange],
    now: CheckedFiles,
    baseline: Callable[[], "Baseline"],
    search: Search,
) -> set[str]:
    text = now.workspace.files.text
    altered: dict[str, set[str]] = {}
    for old, new in changes:
        if not (old and new and is_script(new)) or now.reports([new])[0].checked:
            continue
        if _exports(text(new)) and names_a_number(text(new)):
            if names := altered_numbers(baseline().files.text(old), text(new)):
                altered[new] = names
    return users_of(set().union(*altered.values()), altered.keys(), text, search)


def _suite_folders(workspace: Workspace, path: str) -> list[str]:
    """Its own top-level folder and the `testDir`s, or where those are not known, everything."""
    test_dirs = workspace.test_folders(path)
    top_level = relative(path, workspace.root).partition(os.sep)[0]
    own = os.path.join(workspace.root, top_level)
    return [own, *test_dirs] if test_dirs and own != path else [workspace.root]


def _is_shared(change: FileChange, now: CheckedFiles, baseline: Callable[[], "Baseline"]) -> bool:
    old, new = change
    if old is None or not is_script(old):
        return False
    if new is None:
        return _exports(baseline().files.text(old)) and baseline().was_suite_code(old)
    report = now.reports([new])[0]
    if not report.checked or not _exports(text := now.workspace.files.text(new)):
        return False
    if "ci-hygiene" in report.opportunities and not report.tests:
        # A new `testDir` makes old code visible, not new. A moved config may strand its specs.
        return old != new
    # A changed selector, message or comment alters nothing that a caller is judged by.
    return code_only(baseline().files.text(old)).split() != code_only(text).split()


def _exports(text: str) -> bool:
    return "export" in text and re.search(_EXPORT, text) is not None
