"""The packed tarball, installed into a project on a machine that has no Python on PATH."""

import json
import os
import shutil
import signal
import subprocess

import psutil
import pytest
from mcp import Client, StdioServerParameters

from tests.e2e.editors.sample import eventually
from tests.support.lsp import Editor
from tests.support.mcp import call
from tests.support.project import REPOSITORY, git, init_repository, run_cli, write_files

LAUNCHER = "node_modules/.bin/suitewise"
SLEEPY = """\
import { test, expect } from '@playwright/test';

test('opens', async ({ page }) => {
  await page.waitForTimeout(500);
  await expect(page).toHaveTitle('Shop');
});
"""


@pytest.fixture(scope="module")
def installed(built, path_with_no_python, tmp_path_factory):
    root = tmp_path_factory.mktemp("installed") / "café shop"
    shutil.copytree(REPOSITORY / "examples/flawed-suite", root)
    write_files(root, {"package.json": "{}\n", ".gitignore": "node_modules\nvendor\n"})
    shutil.copytree(built, root / "vendor", ignore=shutil.ignore_patterns("*.vsix", "*.whl"))
    (tarball,) = root.glob("vendor/suitewise-[0-9]*.tgz")
    env = {**os.environ, "PATH": path_with_no_python, "npm_config_cache": str(root.parent / "npm")}
    for command in (["install", "--save-dev", tarball], ["ci"]):
        subprocess.run(["npm", *command, "--offline", "--no-audit"], cwd=root, env=env, check=True)
    return root


@pytest.fixture
def project(installed, path_with_no_python, tmp_path, monkeypatch):
    root = shutil.copytree(
        installed,
        tmp_path / installed.name,
        symlinks=True,
        ignore=lambda folder, _: ["vendor"] if folder == str(installed) else [],
        copy_function=lambda old, new: (os.link if "node_modules" in old else shutil.copy)(
            old, new
        ),
    )
    monkeypatch.setenv("PATH", path_with_no_python)
    git(init_repository(root), "add", "--all")
    git(root, "commit", "--message", "Start")
    return root


def run(root, *args, program=(LAUNCHER,), **options):
    command = [*program, *args]
    return subprocess.run(
        command, cwd=root, capture_output=True, encoding="utf-8", timeout=120, **options
    )


def commit(root, name, text, **env):
    git(write_files(root, {name: text}), "add", "--all")
    return git(root, "commit", "--message", "Change", env=env, check=False)


def test_npx_check_with_workers_says_what_the_wheel_says(project):
    write_files(project, {f"tests/é{number}.spec.ts": SLEEPY for number in range(30)})
    arguments = ("check", "--json", "--jobs", "2")
    done = run(project, *arguments, program=("npx", "--offline", "--no", "suitewise"))
    assert (done.returncode, done.stderr) == (1, "")
    assert "WAIT-102" in done.stdout
    assert done.stdout == run_cli(*arguments, cwd=project).stdout
    assert run(project, *arguments, env={"PATH": os.environ["PATH"]}).stdout == done.stdout


@pytest.mark.parametrize(
    "arguments",
    [["rules", "--json"], ["explain", "POL-101"], ["score"], ["tests"], ["check", "absent"]],
    ids=" ".join,
)
def test_a_command_answers_as_the_wheel_does(project, arguments):
    ours, wheels = run(project, *arguments), run_cli(*arguments, cwd=project)
    assert (ours.returncode, ours.stdout, ours.stderr) == (
        wheels.returncode,
        wheels.stdout,
        wheels.stderr,
    )


@pytest.mark.parametrize("command", ["audit", "scan"])
def test_a_report_has_its_parsers_and_its_page(project, command):
    feature = "Feature: Cart\n  Scenario: Add\n    Given a cart\n"
    others = {f"src/a.{suffix}": "\n" for suffix in ("cs", "go", "java", "kt", "py", "rs", "scala")}
    write_files(project, {"tests/cart.feature": feature, **others})
    done = run(project, command, "--html", "page.html")
    assert done.stderr == run_cli(command, "--html", "wheel.html", cwd=project).stderr.replace(
        "wheel.html", "page.html"
    )
    assert "<style" in (project / "page.html").read_text()


def test_every_file_that_is_not_python_is_bundled(installed):
    (bundle,) = installed.glob("node_modules/@suitewise/*/bin/_internal")
    assets = [
        *REPOSITORY.glob("probe/suitewise_probe/preload/*"),
        *REPOSITORY.glob("reports/suitewise_reports/output/html/templates/*"),
    ]
    assert assets
    for asset in assets:
        assert bundle.joinpath(*asset.relative_to(REPOSITORY).parts[1:]).is_file()


def test_the_program_has_the_compiled_engine(installed):
    assert list(installed.glob("node_modules/@suitewise/*/bin/_internal/suitewise/resolve/*.so"))


def test_init_writes_a_hook_that_judges_real_commits(project, tmp_path):
    assert "Added the suitewise hook" in run(project, "init").stdout
    assert "Nothing was changed" in run(project, "init").stdout
    assert git(project, "status", "--short").stdout == ""
    # As from an editor that has no node, and after the project has moved.
    (tmp_path / "only-git").mkdir()
    (tmp_path / "only-git/git").symlink_to(shutil.which("git"))
    root, path = project.rename(tmp_path / "moved"), str(tmp_path / "only-git")

    blocked = commit(root, "tests/new.spec.ts", SLEEPY, PATH=path)
    assert blocked.returncode == 1 and "WAIT-001" in blocked.stderr
    mended = SLEEPY.replace("waitForTimeout(500)", "goto('/')")
    assert commit(root, "tests/new.spec.ts", mended, PATH=path).returncode == 0


def test_init_keeps_a_shell_hook_and_its_verdict(project):
    hook = write_files(project / ".git/hooks", {"pre-commit": "#!/bin/sh\necho mine\nfalse"})
    (hook / "pre-commit").chmod(0o755)
    run(project, "init", check=True)
    assert "WAIT-001" in commit(project, "tests/new.spec.ts", SLEEPY).stderr
    done = commit(project, "tests/new.spec.ts", "")
    assert done.returncode == 1 and "mine" in done.stderr


def test_init_leaves_a_hook_in_another_language_alone(project):
    text = "#!/usr/bin/env node\nconsole.log('mine');\n"
    hook = write_files(project / ".git/hooks", {"pre-commit": text}) / "pre-commit"
    hook.chmod(0o755)
    assert "suitewise hook || exit" in run(project, "init").stdout
    assert hook.read_text() == text


def test_under_husky_8_the_hook_finds_the_projects_package(project):
    write_files(project, {".husky/_/husky.sh": "set -e\n"})
    git(project, "config", "core.hooksPath", ".husky")
    assert "PATH" not in run(project, "init", "--write").stdout
    done = commit(project, "tests/new.spec.ts", SLEEPY, npm_config_offline="true")
    assert done.returncode == 1 and "WAIT-001" in done.stderr


def test_the_language_server(project):
    with Editor(project, program=[project / LAUNCHER]) as editor:
        editor.open(project / "tests/new.spec.ts", SLEEPY)
        assert editor.codes(project / "tests/new.spec.ts") == ["WAIT-001"]


async def test_the_mcp_server(project):
    server = StdioServerParameters(command=str(project / LAUNCHER), args=["mcp"], cwd=project)
    async with Client(server) as client:
        assert "WAIT-102" in json.dumps(await call(client, "scan", path="."))


@pytest.mark.parametrize(
    ("number", "code"),
    [(signal.SIGTERM, -signal.SIGTERM), (signal.SIGHUP, -signal.SIGHUP), (signal.SIGINT, 130)],
)
def test_a_signal_reaches_the_program_and_its_end_comes_back(project, number, code):
    pipe = project / "eslint.json"
    os.mkfifo(pipe)
    with pipe.open("r+b", buffering=0) as stdin:
        launcher = psutil.Popen(
            [LAUNCHER, "migrate", "-"],
            cwd=project,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        # More than a pipe holds, so the program is reading by the time that this returns.
        stdin.write(b" " * 200_000)
        (program,) = eventually(launcher.children)
        launcher.send_signal(number)
        assert launcher.wait(60) == code
    assert not program.is_running()


@pytest.mark.parametrize("libraries", [None, "/opt/mine"])
def test_git_is_not_given_the_bundled_libraries(project, tmp_path, libraries):
    seen, real = tmp_path / "seen", shutil.which("git")
    script = f'#!/bin/sh\necho "${{LD_LIBRARY_PATH-None}}" > "{seen}"\nexec "{real}" "$@"\n'
    (write_files(tmp_path, {"spy/git": script}) / "spy/git").chmod(0o755)
    env = {"PATH": f"{tmp_path / 'spy'}:{os.environ['PATH']}"}
    run(project, "hook", env=env | ({"LD_LIBRARY_PATH": libraries} if libraries else {}))
    assert seen.read_text() == f"{libraries}\n"


def test_a_missing_platform_package_is_named(project):
    shutil.rmtree(project / "node_modules/@suitewise")
    done = run(project, "check")
    assert done.returncode == 2
    assert done.stderr.startswith("suitewise: the program for ") and done.stderr.count("\n") == 1
