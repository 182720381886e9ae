"""Checks a throwaway project in this process."""

import re
from textwrap import dedent

from suitewise import Workspace
from suitewise_rules import RULES
from tests.support.project import write_files

IMPORT = "import { test, expect } from '@playwright/test';\n"
REASON = "the widget gives no signal when it is ready"
_WANT = re.compile(r" (?://|#) want ((?:[A-Z]+-\d+ ?)+)$")


def report_for(root, files, *select):
    write_files(root, files)
    return Workspace(root, RULES, select=select or None).check()


def assert_marked(root, files, *select):
    """The findings of the selected rules are on the lines that end in `// want ID`, and only there."""
    wanted, plain = [], {}
    for name, text in files.items():
        lines = dedent(text).lstrip("\n").split("\n")
        for number, line in enumerate(lines, 1):
            if marker := _WANT.search(line):
                wanted += [(name, number, rule) for rule in marker[1].split()]
                lines[number - 1] = line[: marker.start()]
        plain[name] = "\n".join(lines)
    report = report_for(root, plain, *select)
    found = [
        (one.path[len(str(root)) + 1 :], one.range.line, one.rule_id) for one in report.findings
    ]
    assert report.skipped == [], report.skipped
    assert sorted(found) == sorted(wanted), f"found {sorted(found)}, wanted {sorted(wanted)}"
    return report
