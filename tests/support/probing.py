"""Sets up throwaway projects for `suitewise probe`, which runs them with the real Playwright."""

import json
import os
import shutil
import socket
from pathlib import Path

from suitewise import Workspace
from suitewise.model.api_calls import Kind
from suitewise.model.steps import Phase
from suitewise_probe.skip import last_action
from suitewise_probe.timeline import Moment, Outcome
from tests.support.playwright import BROWSER
from tests.support.project import REPOSITORY, run_cli, write_files
from tests.support.tools import chromium_path, require_node_modules

EXAMPLE = REPOSITORY / "examples/probed-app"


def installed(root, files=None, playwright=BROWSER):
    """`playwright` is the folder that has it installed. SUITEWISE_PLAYWRIGHT overrides that."""
    modules = require_node_modules(os.environ.get("SUITEWISE_PLAYWRIGHT", playwright))
    (write_files(root, files or {}) / "node_modules").symlink_to(modules)
    return Path(root)


def example(folder):
    ignore = shutil.ignore_patterns("node_modules", ".suitewise")
    return installed(shutil.copytree(EXAMPLE, folder / "app (copy)", ignore=ignore))


def environment():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return {"CHROMIUM": chromium_path(), "PORT": str(free.getsockname()[1])}


def probe(root, *args):
    done = run_cli("probe", "--json", *args, cwd=root, env=environment(), timeout=1800)
    assert done.returncode in (0, 1), done.stderr
    document = json.loads(done.stdout)
    assert done.returncode == bool(document["findings"])
    return document


def line_of(root, entry):
    return (root / entry["path"]).read_text().splitlines()[entry["line"] - 1].strip()


def contents(root):
    """Every file of the user's."""
    paths = (path for path in root.rglob("*") if path.is_file())
    own = (path for path in paths if {".suitewise", "node_modules"}.isdisjoint(path.parts))
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in own}


def only_test(root, files):
    workspace = Workspace(write_files(root, files), [])
    (test,) = [
        test for name in files if ".spec." in name for test in workspace.document(name).tests
    ]
    return test


def passing(test):
    """The outcome of a run in which the test takes each of its steps once, a second apart."""
    moments = [
        Moment(
            step.kind,
            step,
            1000 * number,
            1000 * number + 10,
            False,
            step.phase is Phase.BODY,
            *(() if step.kind is Kind.ASSERTION else (step.call.name, f"call {number}")),
        )
        for number, step in enumerate(test.steps)
    ]
    return Outcome("passed", moments=moments)


def left_out(root, files):
    """The code of the action that the `skip` probe would leave out."""
    test = only_test(root, files)
    action = last_action(passing(test))
    return action and test.file.source.slice(action.step.call)
