import os

import pytest

from suitewise.errors import SuitewiseError
from suitewise.files.disk import Disk
from suitewise_server.mcp.roots import Roots
from suitewise_server.mcp.tools import review_snippet, scan
from tests.support.project import write_files
from tests.support.small_suite import CART_PAGE_WITHOUT_CHECK, CART_SPEC, SLEEP, spec


@pytest.fixture
def roots(project, tmp_path):
    write_files(
        tmp_path, {"outside/cart.ts": CART_PAGE_WITHOUT_CHECK, "outside/a.spec.ts": spec(SLEEP)}
    )
    return Roots([str(project)])


@pytest.fixture
def touched(monkeypatch):
    """Where each file that is opened and each folder that is listed really lies."""
    paths = []

    def noting(function):
        def noted(path, *args, **options):
            # O_PATH only asks where a link leads; nothing can be read through it.
            if args != (getattr(os, "O_PATH", None),):
                paths.append(os.path.realpath(path))
            return function(path, *args, **options)

        return noted

    for name in ("open", "listdir", "scandir"):
        monkeypatch.setattr(os, name, noting(getattr(os, name)))
    return paths


@pytest.mark.parametrize(
    "path",
    [
        "..",
        "../outside",
        "tests/../../outside/a.spec.ts",
        "link",
        "link/missing",
        "../a suite é2",
        "a\0b",
    ],
)
def test_a_path_that_leads_out_is_refused(roots, project, tmp_path, path):
    (project / "link").symlink_to(tmp_path / "outside")
    with pytest.raises(SuitewiseError, match="outside the folders"):
        scan(roots, path)
    with pytest.raises(SuitewiseError, match="outside the folders"):
        review_snippet(roots, SLEEP, path)


def test_nothing_in_the_suite_leads_out(roots, project, tmp_path, touched):
    aliases = '{"compilerOptions": {"paths": {"@/*": ["./outside/*"]}}}'
    above = {
        "suitewise.config.json": "{ broken",
        ".gitignore": "*.ts",
        ".git/HEAD": "",
        "tsconfig.json": aliases,
    }
    write_files(tmp_path, above)
    write_files(
        project,
        {
            "tsconfig.json": '{"extends": "../tsconfig.json"}',
            "tests/relative.spec.ts": CART_SPEC.replace("../pages", "../../outside"),
            "tests/aliased.spec.ts": CART_SPEC.replace("../pages", "@"),
            "tests/linked.spec.ts": CART_SPEC.replace("../pages", "../link"),
            "tests/pay.spec.ts": spec(SLEEP),
        },
    )
    (project / "link").symlink_to(tmp_path / "outside")
    (project / "tests/link.spec.ts").symlink_to(tmp_path / "outside/a.spec.ts")
    (project / ".gitignore").symlink_to(tmp_path / ".gitignore")
    result = scan(roots)
    assert [(found.path, found.rule_id) for found in result.findings] == [
        ("tests/pay.spec.ts", "WAIT-001")
    ]
    specs = (f"tests/{name}.spec.ts" for name in ("aliased", "link", "linked", "relative"))
    assert {entry.path for entry in result.skipped} >= {"link", *specs}
    assert review_snippet(roots, CART_SPEC.replace("../pages", "../outside")).findings == []
    ours = [path for path in touched if path.startswith(str(tmp_path))]
    assert ours and all(path.startswith(str(project)) for path in ours)


def test_inside_the_root_the_walk_is_the_disks(project):
    ignored = {
        ".git/HEAD": "",
        ".git/info/exclude": "mine.ts",
        ".gitignore": "out/\n*.gen.ts",
        "tests/.gitignore": "!b.gen.ts",
    }
    write_files(
        project,
        ignored
        | dict.fromkeys(
            ["mine.ts", "out/a.ts", "a.gen.ts", "tests/b.gen.ts", "tests/c.gen.ts", "pruned/a.ts"],
            "",
        ),
    )
    (project / "tests/loop").symlink_to(project)
    (project / "tests/pages").symlink_to(project / "pages")
    for folder in (project, project / "tests", project / "out"):
        walks = (
            files.walk(str(folder), lambda path: path.endswith("pruned"))
            for files in (Roots([str(project)]), Disk())
        )
        confined, plain = map(sorted, walks)
        assert confined == plain != []
