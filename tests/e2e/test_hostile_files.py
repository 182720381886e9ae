"""Each hostile file ends under a memory cap, and the file beside it is still checked."""

import json
import os
import random
import resource
import subprocess
import sys

import pytest

from tests.support.checks import IMPORT
from tests.support.project import write_files

MEMORY_CAP = 2 * 1024**3
HEALTHY = IMPORT + "test('a', async ({ page }) => { await page.waitForTimeout(5); });\n"
ALIASES = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))


def in_test(body):
    return f"{IMPORT}test('t', async ({{ page }}) => {{\n{body}\n}});\n"


SKIPPED = {
    "a 10 MB line": ("x.spec.ts", IMPORT + "a;" * 5_000_000),
    "deep brackets": ("x.spec.ts", in_test("[" * 50_000 + "]" * 50_000)),
    "deep parentheses": ("x.spec.ts", in_test("(" * 50_000 + "1" + ")" * 50_000)),
    "deep blocks": ("x.spec.ts", in_test("{" * 50_000 + "}" * 50_000)),
    "deep callbacks": ("x.spec.ts", in_test("f(() => " * 50_000 + "1" + ")" * 50_000)),
    "deep patterns": ("x.spec.ts", in_test("const " + "[" * 50_000 + "a" + "]" * 50_000 + " = b")),
    "a 5,000-call chain": ("x.spec.ts", in_test("await page" + ".locator('a')" * 5000)),
    "unclosed comments": ("x.spec.ts", IMPORT + "/* " * 100_000),
    "random bytes": ("x.spec.ts", random.Random(1).randbytes(200_000)),
}
HANDLED = {
    "a YAML alias bomb": {".github/workflows/x.yml": f"# playwright\na0: &a0 [x]\n{ALIASES}jobs: *a29\n"},
    "deep JSON in a header": {"scenarios/a/x.jsonl": '{"quality":' + "[" * 200_000 + "]" * 200_000 + "}"},
    "deep JSON in a tsconfig": {"tsconfig.json": "[" * 200_000, "x.spec.ts": in_test("") + "import { a } from 'a'; a()"},
    "deep types": {"x.spec.ts": in_test("let a: " + "A<" * 5000 + "B" + ">" * 5000 + "; a.b()")},
    "a long chain of variables": {"x.spec.ts": in_test("const a0 = page;" + "".join(f"const a{n + 1} = a{n}.locator('a');" for n in range(5000)))},
    "a long chain of helpers": {"x.spec.ts": in_test("f0(page)") + "".join(f"function f{n}(p) {{ return f{n + 1}(p); }}\n" for n in range(3000))},
    "helpers that fan out": {"x.spec.ts": in_test("f0({ page })") + "".join(f"function f{n}(p) {{ return x ? f{n + 1}({{ p, page: p.page }}) : f{max(0, n - 3)}([p]) || f{n + 2}(() => p); }}\n" for n in range(60))},
    "many findings on one line": {"x.spec.ts": in_test("await page.waitForTimeout(1); /* é */" * 10_000)},
    "many tests that share a variable": {"x.spec.ts": IMPORT + "let a;\n" + "test('t', () => { a = 1; a; });\n" * 5000},
}  # fmt: skip


def check(root):
    write_files(root, {"healthy.spec.ts": HEALTHY})
    done = subprocess.run(
        [sys.executable, "-m", "suitewise_hooks", "check", "--json"],
        cwd=root,
        capture_output=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
    )
    assert (done.returncode, done.stderr) == (1, b"")
    document = json.loads(done.stdout)
    assert ("healthy.spec.ts", "WAIT-001") in {
        (f["path"], f["ruleId"]) for f in document["findings"]
    }
    assert [entry for entry in document["skipped"] if "failed" in entry["reason"]] == []
    return document


@pytest.mark.parametrize(("name", "content"), SKIPPED.values(), ids=SKIPPED)
def test_a_file_that_cannot_be_analysed_is_listed(tmp_path, name, content):
    skipped = check(write_files(tmp_path, {name: content}))["skipped"]
    assert [entry["path"] for entry in skipped] == [name]


@pytest.mark.parametrize("files", HANDLED.values(), ids=HANDLED)
def test_a_file_made_to_be_slow_ends(tmp_path, files):
    assert check(write_files(tmp_path, files))["filesScanned"] >= 1


def test_a_fifo_is_listed_and_never_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.ts")
    write_files(tmp_path, {"x.spec.ts": in_test("go()") + "import { go } from './pipe';"})
    reasons = {entry["path"]: entry["reason"] for entry in check(tmp_path)["skipped"]}
    assert reasons["pipe.ts"] == "not a regular file"
    assert "an import leads nowhere" in reasons["x.spec.ts"]


def test_a_chain_of_1000_re_exports_is_followed_to_its_end(tmp_path):
    files = {f"kit/m{n}.ts": f"export * from './m{n + 1}';" for n in range(1000)}
    files["kit/m1000.ts"] = "export { test } from '@playwright/test';"
    files["x.spec.ts"] = "import { test } from './kit/m0';\ntest.only('a', () => {});"
    document = check(write_files(tmp_path, files))
    assert ("x.spec.ts", "HLT-101") in {(f["path"], f["ruleId"]) for f in document["findings"]}
