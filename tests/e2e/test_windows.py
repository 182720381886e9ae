"""What Windows does to paths and pipes, tried on any system."""

import ntpath
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from suitewise.files import base, paths
from suitewise.git import repository
from suitewise_reports.output import plain, sarif
from suitewise_server.lsp import roots, uris
from tests.support.command_line import CONFIG, spec
from tests.support.project import git, init_repository, run_cli, write_files

# Python's own text streams on Windows, unless they are told otherwise.
WITH_WINDOWS_PIPES = """
import io, runpy, sys

class Translating(io.TextIOWrapper):
    def __init__(self, buffer, encoding=None, errors=None, newline=None, **options):
        newline = "\\r\\n" if newline is None else newline
        super().__init__(buffer, encoding or "cp1252", errors, newline, **options)

io.TextIOWrapper = Translating
sys.stdout, sys.stderr = Translating(sys.stdout.buffer), Translating(sys.stderr.buffer)
runpy.run_module("suitewise_hooks", run_name="__main__")
"""
DROPPED = "page.getByRole('button', { name: 'Café 日本' }).click();"


@pytest.fixture
def windows(monkeypatch):
    system = SimpleNamespace(name="nt", sep="\\", path=ntpath, fsencode=os.fsencode)
    for module in (base, paths, plain, repository, sarif, uris):
        monkeypatch.setattr(module, "os", system)


def piped(*arguments, cwd):
    command = [sys.executable, "-c", WITH_WINDOWS_PIPES, *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, timeout=120).stdout


@pytest.mark.parametrize("uri", ["file:///c%3A/shop/a.ts", "file:///C:/shop/a.ts"])
def test_a_file_has_one_path_however_the_editor_spells_its_drive(windows, uri):
    assert uris.path_of(uri) == r"C:\shop\a.ts"
    folder = uris.path_of("file:///c:/shop")
    assert roots.root_of(uris.path_of(uri), [folder]) == r"C:\shop"


def test_a_folder_holds_its_files_in_either_case(windows):
    assert base.is_within(r"c:\Shop\a.ts", r"C:\shop")
    assert not base.is_within(r"c:\shops\a.ts", r"C:\shop")
    assert plain.relative_path(r"C:\shop\e2e\a.ts", r"c:\shop") == "e2e/a.ts"


def test_a_path_on_another_drive(windows):
    assert plain.relative_path(r"D:\lib\a.ts", r"C:\shop") == "D:/lib/a.ts"
    assert paths.common_folder([r"C:\shop\a", r"D:\lib", r"c:\shop\b"]) == r"C:\shop"
    name = repository.Repository.relative(SimpleNamespace(top=r"C:\shop"), r"D:\lib\a.ts")
    assert name.startswith("../")
    where = sarif._location(r"D:\lib\a b.ts", None, r"C:\shop")["physicalLocation"]
    assert where["artifactLocation"] == {"uri": "file:///D:/lib/a%20b.ts"}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_piped_diff_applies(tmp_path, line_end):
    root = init_repository(write_files(tmp_path / "shop", {"playwright.config.ts": CONFIG}))
    file = root / "é.spec.ts"
    file.write_bytes(spec(DROPPED).replace("\n", line_end).encode())
    (tmp_path / "fix.diff").write_bytes(piped("check", "--diff", cwd=root))
    git(root, "apply", str(tmp_path / "fix.diff"))
    assert file.read_bytes() == spec(f"await {DROPPED}").replace("\n", line_end).encode()


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_diff_is_utf8_in_any_locale(tmp_path, encoding):
    write_files(tmp_path, {"playwright.config.ts": CONFIG, "a.spec.ts": spec(DROPPED)})
    done = run_cli("check", "--diff", cwd=tmp_path, env={"PYTHONIOENCODING": encoding})
    assert f"+  await {DROPPED}" in done.stdout


@pytest.mark.parametrize("form", ["text", "github"])
def test_piped_findings_are_utf8_with_plain_line_ends(tmp_path, form):
    write_files(tmp_path, {"playwright.config.ts": CONFIG, "é日.spec.ts": spec(DROPPED)})
    printed = piped("check", "--format", form, cwd=tmp_path)
    assert "é日.spec.ts" in printed.decode() and b"\r" not in printed
