"""Checks files as commits have them, with whichever suitewise is on the import path.

Reads a list of [commit, paths] as JSON, and prints the findings and skipped files of each.
"""

import json
import sys

from suitewise import Workspace
from suitewise.git.repository import Repository
from suitewise.git.snapshot import revision_files
from suitewise_rules import RULES


def check(repository: Repository, revision: str, paths: list[str]) -> object:
    commit = repository.commit(revision)
    assert commit
    with revision_files(repository, commit) as files:
        report = Workspace(repository.top, RULES, files=files).check(paths)
    name = repository.relative
    findings = [
        (one.rule_id, name(one.path), one.range.line, one.range.column, one.severity, one.message)
        for one in report.findings
    ]
    return findings, [f"{name(one.path)}: {one.reason}" for one in report.skipped]


if __name__ == "__main__":
    here = Repository.find(".")
    assert here
    json.dump([check(here, *request) for request in json.load(sys.stdin)], sys.stdout)
