"""What the hook prints: the blockers, the way past each, new warnings, and a count of the rest."""

import os
import sys
from collections.abc import Iterator
from itertools import groupby

from suitewise.baseline.change import Judgement
from suitewise.config.lookup import CONFIG_NAMES
from suitewise.document import Document
from suitewise.errors import Unreadable
from suitewise.files.base import ancestors
from suitewise.files.disk import Disk
from suitewise.findings import Finding
from suitewise.suppressions.applying import can_be_suppressed
from suitewise.workspace import Workspace
from suitewise_hooks.commit.scope import CommitScope
from suitewise_hooks.streams import wants_colour
from suitewise_reports.output.ansi import BOLD, CYAN, SEVERITY_STYLES, painted
from suitewise_reports.output.plain import counted, printable, relative_path

# Finding a valid place for a comment reads the whole file, so it is done for a file's first few.
_MOST_PLACED = 20
_MOST_WARNINGS = 20
_NO_HISTORY = (
    "no remote has any of this history, so every finding counts as new;"
    " `git push --no-verify` publishes it as it is"
)


def hook_text(
    judgement: Judgement, scope: CommitScope, changed: set[str], workspace: Workspace
) -> Iterator[str]:
    """The blocks to print. A clean commit has none, since any word would be an approval."""
    colour = wants_colour(sys.stdout)
    for path, findings in groupby(judgement.blockers, lambda found: found.path):
        from suitewise_reports.output.frames import frame

        document = workspace.document(path)
        for number, finding in enumerate(findings):
            yield frame(finding, os.getcwd(), colour)
            advice = _help(finding, document if number < _MOST_PLACED else None)
            yield f"{painted('help', CYAN, colour)}: {advice}\n"
    for finding in judgement.new_warnings[:_MOST_WARNINGS]:
        style = SEVERITY_STYLES[finding.severity]
        label = painted(f"{finding.severity}[{finding.rule_id}]", style, colour)
        place = f"{_name(finding.path)}:{finding.range.line}:{finding.range.column}"
        yield f"{label}: {place}: {printable(finding.message)}"
    if judgement.blockers and scope.push and not (scope.push.bases or scope.since):
        yield f"{painted('note', CYAN, colour)}: {_NO_HISTORY}"
    for entry in judgement.report.skipped:
        label = "note" if entry.partly else "skipped"
        yield f"{painted(label, CYAN, colour)}: {_name(entry.path)}: {printable(entry.reason)}"
    if scope.is_staged:
        unchanged = {file.path for file in judgement.report.files} - changed
        paths = {found.path for found in judgement.blockers} | unchanged
        for note in _unstaged(paths, workspace):
            yield f"{painted('note', CYAN, colour)}: {note}"
    if summary := _summary(judgement, scope, colour):
        yield summary


def _help(finding: Finding, document: Document | None) -> str:
    explain = f"`suitewise explain {finding.rule_id}` shows how to mend it"
    if not can_be_suppressed(finding.rule_id):
        return f"{explain}; it cannot be suppressed"
    if document is None:
        return f"{explain}. To keep it: suitewise-disable-next-line {finding.rule_id} -- <why>"
    from suitewise.suppressions.insertion import suppression_edit

    edit = suppression_edit(document, finding.range.line, finding.rule_id, "<why>")
    if edit is None:
        return explain
    return (
        f"{explain}. To keep it, put this above line {edit.range.line}, with your reason:\n"
        f"      {printable(edit.text.strip())}"
    )


def _unstaged(paths: set[str], workspace: Workspace) -> Iterator[str]:
    """Explains why the editor or `check` may show something else than the hook does."""
    folders = {folder for path in paths for folder in ancestors(os.path.dirname(path))}
    configs = {os.path.join(folder, name) for folder in folders for name in CONFIG_NAMES}
    configs.update(source for path in paths for source in workspace.settings(path).sources)
    for path in sorted(paths | configs):
        try:
            on_disk = Disk().read(path)
            staged = workspace.files.read(path) if workspace.files.is_file(path) else b""
        except Unreadable:
            continue
        if on_disk.replace(b"\r\n", b"\n") != staged.replace(b"\r\n", b"\n"):
            yield f"{_name(path)} has unstaged changes, which count only after `git add`"


def _summary(judgement: Judgement, scope: CommitScope, colour: bool) -> str:
    sentences = []
    if count := len(judgement.blockers):
        what = "this commit" if scope.since is None else "this change"
        if scope.push:
            what = f"the push to {printable(scope.push.ref.removeprefix('refs/heads/'))}"
        blocks = f"{counted(count, 'finding blocks', 'findings block')} {what}."
        sentences.append(painted(blocks, BOLD, colour))
    if count := len(judgement.new_warnings):
        shown = f" (the first {_MOST_WARNINGS} are shown)" if count > _MOST_WARNINGS else ""
        warnings = counted(count, "new warning does", "new warnings do")
        sentences.append(f"{warnings} not block{shown}.")
    rest = (
        (len(judgement.older), "old"),
        (len(judgement.milder), "of lower severity"),
        (len(judgement.report.suppressed), "suppressed"),
    )
    if total := sum(number for number, _ in rest):
        kinds = ", ".join(f"{number:,} {kind}" for number, kind in rest if number)
        noun = "other finding" if sentences else "finding"
        sentences.append(f"{counted(total, noun)} in these files ({kinds}); see `suitewise check`.")
    return f"suitewise: {' '.join(sentences)}" if sentences else ""


def _name(path: str) -> str:
    return printable(relative_path(path, os.getcwd()))
