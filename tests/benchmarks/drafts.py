"""Counts how often the editor's draft shows what a check of the whole file then shows.

    python -m tests.benchmarks.drafts SUITE...

In each long spec, one seeded line that awaits is deleted, doubled, or loses its `await`.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from lsprotocol import types

from suitewise import Workspace
from suitewise_rules import RULES
from suitewise_server.lsp.client import Client
from suitewise_server.lsp.session import Session

LONG = 300


def shown(analysis):
    return [(f.rule_id, f.severity, f.range, f.message) for f in analysis.report.findings]


def outcomes(suite, seed):
    session = Session(Client())
    session.change_folders([suite.as_uri()])
    for path in map(Path, Workspace(suite, RULES).discover([suite])):
        lines = path.read_text(errors="replace").splitlines(keepends=True)
        awaiting = [at for at, line in enumerate(lines) if line.lstrip().startswith("await ")]
        if len(lines) < LONG or not awaiting:
            continue
        buffer = session.open(types.TextDocumentItem(path.as_uri(), "", 1, "".join(lines)))
        if session.analysis(buffer).report.tests:
            at = seed.choice(awaiting)
            lines[at] = seed.choice(["", lines[at] * 2, lines[at].replace("await ", "", 1)])
            session.edit(buffer, "".join(lines), 2)
            if (draft := session.draft(buffer)) is None:
                yield "no draft"
            elif shown(draft) == shown(session.analysis(buffer)):
                yield "the same"
            elif session.analysis(buffer).report.skipped:
                yield "differs, as the edit broke the syntax"
            else:
                print(f"differs: {path}:{at + 1}")
                yield "differs"
        session.close(buffer.uri)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="+", type=Path)
    seed = random.Random(1)
    suites = parser.parse_args().suites
    print(dict(Counter(each for suite in suites for each in outcomes(suite.resolve(), seed))))


if __name__ == "__main__":
    main()
