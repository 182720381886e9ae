"""Runs the command line inside the test's process, which is many times quicker than `run_cli`."""

import json
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from typing import NamedTuple

from suitewise_hooks.main import run

CONFIG = """\
import { defineConfig } from '@playwright/test';
export default defineConfig({
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  use: { trace: 'on' },
});
"""


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def failure(self):
        """The one line of an operational failure."""
        assert self.code == 2, self
        (line,) = self.err.splitlines()
        return line.removeprefix("suitewise: ")


def suitewise(*args, cwd):
    out, err = (TextIOWrapper(BytesIO(), "utf-8", newline="") for _ in range(2))
    with chdir(cwd), redirect_stdout(out), redirect_stderr(err):
        code = run([str(arg) for arg in args])
    return Outcome(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def spec(*statements, title="works"):
    """A test that has no fault but those of `statements`, the first of which is on line 4."""
    body = "".join(f"  {statement}\n" for statement in statements)
    return (
        "import { expect, test } from '@playwright/test';\n\n"
        f"test('{title}', async ({{ page }}) => {{\n{body}"
        "  await expect(page.getByRole('main')).toBeVisible();\n});\n"
    )
