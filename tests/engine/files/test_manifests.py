import json

import pytest

from suitewise.files.disk import Disk
from suitewise.files.manifests import Manifests, dependencies, scripts
from suitewise.resolve.packages import Packages
from tests.support.project import write_files

PNPM = "pnpm-workspace.yaml"
MEMBERS = ["apps/web", "libs/qa-kit", "libs/deep/er", "libs/node_modules/x"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("package.json", '{"workspaces": ["{apps,libs}/*"]}', ["apps/web", "libs/qa-kit"]),
        ("package.json", '{"workspaces": {"packages": ["./libs/qa-*"]},}', ["libs/qa-kit"]),
        (PNPM, "packages:\r\n- 'libs/**' # all\r\n", ["libs/deep/er", "libs/qa-kit"]),
        (PNPM, 'x: &all [apps/web]\n"packages": *all', ["apps/web"]),
        (PNPM, "packages: [", []),
        (PNPM, "packages: " + "[" * 5000, []),
    ],
    ids=range(6),
)
def test_workspace_members(tmp_path, name, text, expected):
    members = {f"{one}/package.json": json.dumps({"name": one}) for one in MEMBERS}
    write_files(tmp_path, {name: text, **members})
    found = Manifests(Disk()).members(str(tmp_path))
    assert found == {one: str(tmp_path / one) for one in expected}


@pytest.mark.parametrize("text", ["", "[]", "{", '{"scripts": {"a": 1}, "dependencies": 2}'])
def test_a_broken_manifest_declares_nothing(tmp_path, text):
    manifest = Manifests(Disk()).read(str(write_files(tmp_path, {"package.json": text})))
    assert (scripts(manifest), dependencies(manifest)) == ({}, {})


@pytest.mark.parametrize(
    ("stored", "is_member"),
    [("@a+kit@1.0.0", False), ("@a+kit@file+kit_react@18", True), ("file+kit_react@18", True)],
)
def test_what_pnpm_downloaded_is_no_member(tmp_path, stored, is_member):
    installed = f"node_modules/.pnpm/{stored}/node_modules/@a/kit"
    files = {
        PNPM: "packages: [kit]",
        "package.json": '{"dependencies": {"@a/kit": "*"}}',
        "kit/package.json": '{"name": "@a/kit"}',
        f"{installed}/index.js": "",
    }
    write_files(tmp_path, files)
    (tmp_path / "node_modules/@a").mkdir()
    (tmp_path / "node_modules/@a/kit").symlink_to(tmp_path / installed)
    assert bool(Packages(Disk()).workspace_folder("@a/kit", str(tmp_path))) == is_member
