"""Shows in Chromium that what a rule flags really cannot fail, or really races."""

import re
import shutil
import textwrap
from pathlib import Path

import pytest

from suitewise.fixing import apply_edits
from suitewise.source import Source
from suitewise.workspace import Workspace
from suitewise_rules import RULES
from tests.e2e.browser import hollow_proofs, proofs, read_proofs, timing_proofs
from tests.e2e.browser.proofs import PASSES, SKIPS
from tests.support.playwright import run_playwright

HERE = Path(__file__).parent
PROOFS = [*proofs.PROOFS, *hollow_proofs.PROOFS, *read_proofs.PROOFS, *timing_proofs.PROOFS]
FORMS = ("bad", "good")
STATUSES = {PASSES: "passed", SKIPS: "skipped"}

each_proof = pytest.mark.parametrize("proof", PROOFS, ids=lambda p: f"{p.rule_id}-{p.name}")


def spec_path(suite, proof, form):
    return suite / f"{proof.name}.{form}.spec.ts"


def spec(proof, body):
    tags = [f"@{state}" for state in proof.outcomes]
    return (
        "import { address, expect, patience, test } from './fixtures';\n"
        f"{textwrap.dedent(proof.helpers)}\n"
        f"test('saves the order', {{ tag: {tags} }}, async ({{ page, order }}) => {{\n"
        f"{textwrap.indent(textwrap.dedent(body).strip(), '  ')}\n"
        "});\n"
    ).encode()


def findings(suite, proof, form):
    report = Workspace(suite, RULES).check_file(spec_path(suite, proof, form))
    assert report.checked
    assert not report.skipped
    return [finding for finding in report.findings if finding.rule_id == proof.rule_id]


def good_form(suite, proof):
    fixes = [finding.fix for finding in findings(suite, proof, "bad") if finding.fix]
    if proof.good is not None:
        assert not fixes, f"{proof.rule_id} has a fix now: prove that, and drop the written form"
        return spec(proof, proof.good)
    edits = [edit for fix in fixes for edit in fix.edits]
    return apply_edits(Source(spec(proof, proof.bad)), edits)


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    root = tmp_path_factory.mktemp("proofs")
    for name in ("fixtures.ts", "package.json", "playwright.config.ts", *HERE.glob("*.html")):
        shutil.copy(HERE / name, root)
    for proof in PROOFS:
        spec_path(root, proof, "bad").write_bytes(spec(proof, proof.bad))
        spec_path(root, proof, "good").write_bytes(good_form(root, proof))
    return root


@pytest.fixture(scope="module")
def results(suite):
    """Playwright's result for each (spec file, state of the page), from a single run."""
    ran = run_playwright(suite)
    return {(file, state): result for (file, _, state), result in ran.items()}


@each_proof
def test_only_the_bad_form_is_flagged(suite, proof):
    assert len(findings(suite, proof, "bad")) == 1
    assert not findings(suite, proof, "good")


@each_proof
def test_the_browser_shows_the_difference(suite, results, proof):
    for state, outcomes in proof.outcomes.items():
        for form, error in zip(FORMS, outcomes, strict=True):
            path = spec_path(suite, proof, form)
            result = results[path.name, state]
            said = re.sub(r"\x1b\[\d+m", "", result.get("error", {}).get("message", ""))
            story = f"the {form} form on the {state} page:\n{path.read_text()}\n{said}"
            assert result["status"] == STATUSES.get(error, "failed"), story
            assert error in STATUSES or error in said, story
