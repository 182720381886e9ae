from tests.support.audit import CHECK, case, config, spec, workflow
from tests.support.command_line import suitewise
from tests.support.mcp import call, mcp_client
from tests.support.project import init_repository, write_files


async def test_preflight_reads_saved_and_unsaved_files_inside_the_roots(tmp_path):
    root = write_files(tmp_path / "suite", spec(case()) | config())
    expected = suitewise("preflight", "--json", "tests/a.spec.ts", cwd=root).json
    write_files(init_repository(tmp_path), workflow("run: npx playwright test") | spec(case()))
    [unsaved] = spec(case("b", "await page.goto('https://staging.shop.test');", CHECK)).values()
    async with mcp_client(root) as client:
        saved = await call(client, "preflight", path="tests/a.spec.ts")
        fresh = await call(client, "preflight", path="tests/new.spec.ts", code=unsaved)
        outside = await call(client, "preflight", path="../tests/a.spec.ts")
    assert saved["checklist"] == expected["checklist"]
    # The pipeline above the root is not seen.
    assert [c["score"] for c in saved["categories"]] == [c["score"] for c in expected["categories"]]
    assert [(f["path"], f["line"]) for f in fresh["checklist"][6]["findings"]] == [
        ("tests/new.spec.ts", 3)
    ]
    assert not (root / "tests/new.spec.ts").exists()
    assert "outside the folders" in outside["error"]
