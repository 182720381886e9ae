"""Applies every fix, safe and offered, to a corpus of tests, and runs them before and after.

`fixes/corpus.txt` says how to add one.
"""

import re
import shutil
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

from suitewise.files.disk import Disk
from suitewise.fixing import apply_edits, fixed
from suitewise.rule import RUN_EVIDENCE
from suitewise.source import Source
from suitewise.workspace import Workspace
from suitewise_rules import RULES
from tests.support.playwright import run_playwright

HERE = Path(__file__).parent / "fixes"
CONFIG = "playwright.config.ts"
STATUS = {"green": "passed", "red": "failed"}
_HEAD = re.compile(r'(\S+) (safe|offer|none) (green|red)(?:, then (green|red) as "(.+)")?: (.+)')


class Entry(NamedTuple):
    rule_id: str
    fix: str
    before: str
    after: str | None
    announcement: str | None
    about: str
    spec: bytes


def parse_entry(text):
    head, _, body = text.strip().partition("\n")
    if not re.search(r"^test(\.only)?\(", body, re.MULTILINE):
        body = f"test('t', async ({{ page }}) => {{\n{textwrap.indent(body, '  ')}\n}});"
    spec = f"import {{ expect, test }} from './fixtures';\n\n{body}\n"
    return Entry(*_HEAD.fullmatch(head).groups(), spec.encode())


CORPUS = [parse_entry(text) for text in (HERE / "corpus.txt").read_text().split("\n-- ")[1:]]
each_entry = pytest.mark.parametrize("entry", CORPUS, ids=lambda e: f"{e.rule_id} {e.about}")


def with_every_fix(root, path):
    return fixed(lambda files: Workspace(root, RULES, files=files), Disk(), str(path), bool).after


@pytest.fixture(scope="module")
def drafts(tmp_path_factory):
    """The corpus as written, with each entry's file and findings."""
    root = shutil.copytree(HERE, tmp_path_factory.mktemp("fixes") / "drafts")
    paths = {entry: root / f"{number}.green.spec.ts" for number, entry in enumerate(CORPUS)}
    for entry, path in paths.items():
        path.write_bytes(entry.spec)
    workspace = Workspace(root, RULES)
    reports = {entry: workspace.check_file(path) for entry, path in paths.items()}
    assert [skipped for report in reports.values() for skipped in report.skipped] == []
    return root, {entry: (paths[entry], reports[entry].findings) for entry in CORPUS}


@pytest.fixture(scope="module")
def forms(drafts):
    """For each entry, the outcome that it must have: as it is, after each fix, and after all."""
    root, found = drafts
    forms = {}
    for entry, (path, findings) in found.items():
        outcomes = {with_every_fix(root, path): entry.after or entry.before}
        for fix in filter(None, (finding.fix for finding in findings)):
            says_so = entry.announcement and not fix.safe and entry.announcement in fix.title
            text = apply_edits(Source(entry.spec), fix.edits)
            outcomes[text] = entry.after if says_so else entry.before
        forms[entry] = outcomes | {entry.spec: entry.before}
    return forms


@pytest.fixture(scope="module")
def results(drafts, forms):
    """Playwright's result for each form, from one run under the config with its own fixes."""
    root = drafts[0]
    suite = shutil.copytree(HERE, root.with_name("run"))
    (suite / CONFIG).write_bytes(with_every_fix(root, root / CONFIG))
    wanted = {text: outcome for each in forms.values() for text, outcome in each.items()}
    texts = {f"{n}.{outcome}.spec.ts": text for n, (text, outcome) in enumerate(wanted.items())}
    for name, text in texts.items():
        (suite / name).write_bytes(text)
    return {texts[file]: result for (file, _, _), result in run_playwright(suite).items()}


def test_every_rule_that_has_a_fix_is_in_the_corpus(drafts):
    root = drafts[0]
    covered = {(entry.rule_id, entry.fix) for entry in CORPUS}
    for finding in Workspace(root, RULES).check_file(CONFIG).findings:
        if finding.fix:
            covered.add((finding.rule_id, "safe" if finding.fix.safe else "offer"))
    # A fix from run evidence exists only once `suitewise probe` has run it in the user's own suite.
    fixing = [rule for rule in RULES if rule.fix and rule.dimension != RUN_EVIDENCE]
    assert {(rule.id, rule.fix) for rule in fixing} - covered == set()


@each_entry
def test_the_fix_is_of_the_stated_kind(drafts, entry):
    fixes = [finding.fix for finding in drafts[1][entry][1] if finding.rule_id == entry.rule_id]
    assert fixes
    if entry.fix == "none":
        assert not any(fixes)
    else:
        assert ("safe" if fixes[0].safe else "offer") == entry.fix
        assert (entry.announcement or "") in fixes[0].title


@each_entry
def test_no_comment_is_lost(forms, entry):
    comments = re.findall(rb"// [a-z ]+$|/\* [a-z ]+ \*/", entry.spec, re.MULTILINE)
    assert [each for text in forms[entry] for each in comments if each not in text] == []


@each_entry
def test_the_outcome_changes_only_as_the_title_says(forms, results, entry):
    for text, outcome in forms[entry].items():
        said = re.sub(r"\x1b\[\d+m", "", results[text].get("error", {}).get("message", ""))
        story = f"{text.decode()}\n{said}"
        assert results[text]["status"] == STATUS[outcome], story
        assert not re.match(r"(Type|Reference|Syntax)Error", said), story
