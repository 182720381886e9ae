"""A throwaway repository, and the specs that tests of the hook commit to it."""

import io
import re
from contextlib import chdir, redirect_stderr, redirect_stdout
from typing import NamedTuple

from suitewise_hooks.main import run
from tests.support.project import git, init_repository, write_files

IMPORT = "import { test, expect } from '@playwright/test';\n"
CONFIG = """\
import { defineConfig } from '@playwright/test';
export default defineConfig({ forbidOnly: true, fullyParallel: true, use: { trace: 'on' } });
"""
SLEEP = "await page.waitForTimeout(500);"
LONG_SLEEP = "await page.waitForTimeout(9000);"
ASSERTION = "await expect(page).toHaveTitle('Shop');"
SPEC = "tests/cart.spec.ts"
PAGE = """\
import { expect, type Page } from '@playwright/test';
export class Cart {
  constructor(readonly page: Page) {}
  async open() { await this.page.goto('/cart'); }
  async review() { await expect(this.page).toHaveTitle('Cart'); }
}
"""
USES_PAGE = f"""\
{IMPORT}import {{ Cart }} from '../pages/cart';
test('adds', async ({{ page }}) => {{
  const cart = new Cart(page);
  cart.open();
  await cart.review();
}});
"""
UNASSERTING_PAGE = PAGE.replace("expect(this.page).toHaveTitle('Cart')", "this.page.reload()")


def one_test(title, *lines, ending=ASSERTION):
    body = "".join(f"  {line}\n" for line in ("await page.goto('/');", *lines, ending))
    return f"test('{title}', async ({{ page }}) => {{\n{body}}});\n"


def spec(*lines):
    """A spec whose one test holds `lines`, from line 4 on."""
    return IMPORT + one_test("adds", *lines)


class Outcome(NamedTuple):
    code: int
    text: str

    @property
    def shown(self):
        """Each finding with a frame, as `RULE path:line`."""
        frames = re.findall(r"^\w+\[([A-Z]+-\d+)\].*\n *--> (.*):\d+$", self.text, re.M)
        return [" ".join(frame) for frame in frames]


class Repo:
    def __init__(self, root, create=True):
        self.root = init_repository(root) if create else root

    def git(self, *args, **options):
        return git(self.root, *args, **options)

    def write(self, files):
        write_files(self.root, files)

    def stage(self, files):
        """A file whose content is None is deleted."""
        for name in [name for name, content in files.items() if content is None]:
            (self.root / name).unlink()
        self.write({name: content for name, content in files.items() if content is not None})
        self.git("--literal-pathspecs", "add", "--all", "--force", "--", *files)

    def commit(self, files=None):
        """Past any hook."""
        if files:
            self.stage(files)
        self.git("commit", "--quiet", "--no-verify", "--allow-empty", "--message=setup")
        return self.git("rev-parse", "HEAD").stdout.strip()

    def attempt(self, *args, env=None):
        """A git command that runs the installed hooks."""
        done = self.git(*args, env=env, check=False)
        return Outcome(done.returncode, done.stdout + done.stderr)

    def try_commit(self, *args, env=None):
        return self.attempt("commit", "--quiet", "--message=work", *args, env=env)

    def run(self, *args, folder="."):
        """A suitewise command, in this process."""
        text = io.StringIO()
        with chdir(self.root / folder), redirect_stdout(text), redirect_stderr(text):
            return Outcome(run([*map(str, args)]), text.getvalue())

    def blockers(self, *args):
        outcome = self.run("hook", *args)
        assert outcome.code == bool(outcome.shown), outcome.text
        return outcome.shown

    def add_hook(self, script="suitewise hook", name="pre-commit"):
        write_files(self.root, {f".git/hooks/{name}": f"#!/bin/sh\n{script}\n"})
        (self.root / ".git/hooks" / name).chmod(0o755)


def suite(root, files=None):
    """A repository whose first commit holds a Playwright config and `files`."""
    repo = Repo(root)
    repo.commit({"playwright.config.ts": CONFIG, **(files or {})})
    return repo
