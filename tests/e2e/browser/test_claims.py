"""Shows in Chromium that what a rule flags really cannot fail, or really races."""

import json
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from suitewise.fixing import apply_edits
from suitewise.source import Source
from suitewise.workspace import Workspace
from suitewise_rules import RULES
from tests.e2e.browser.proofs import PASSES, PROOFS
from tests.support.tools import chromium_path, require_node_modules

HERE = Path(__file__).parent
FORMS = ("bad", "good")

each_proof = pytest.mark.parametrize("proof", PROOFS, ids=lambda p: f"{p.rule_id}-{p.name}")


def spec_path(suite, proof, form):
    return suite / f"{proof.name}.{form}.spec.ts"


def spec(proof, body):
    tags = [f"@{state}" for state in proof.outcomes]
    return (
        "import { expect, test } from './fixtures';\n\n"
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
    for name in ("fixtures.ts", "order.html", "package.json", "playwright.config.ts"):
        shutil.copy(HERE / name, root)
    for proof in PROOFS:
        spec_path(root, proof, "bad").write_bytes(spec(proof, proof.bad))
        spec_path(root, proof, "good").write_bytes(good_form(root, proof))
    return root


@pytest.fixture(scope="module")
def results(suite):
    """Playwright's result for each (spec file, state of the page), from a single run."""
    modules, chromium = require_node_modules(HERE), chromium_path()
    (suite / "node_modules").symlink_to(modules)
    report = suite / "report.json"
    done = subprocess.run(
        ["node", modules / "@playwright/test/cli.js", "test", "--reporter=json"],
        cwd=suite,
        env={**os.environ, "CHROMIUM": chromium, "PLAYWRIGHT_JSON_OUTPUT_NAME": str(report)},
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert report.exists(), done.stdout + done.stderr
    run = json.loads(report.read_text())
    assert not run["errors"]
    return {
        (file["file"], test["projectName"]): test["results"][0]
        for file in run["suites"]
        for entry in file["specs"]
        for test in entry["tests"]
    }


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
            assert result["status"] == ("passed" if error is PASSES else "failed"), story
            assert error is PASSES or error in said, story
