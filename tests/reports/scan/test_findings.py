"""Grades, ids, precedence and severities."""

import json

import pytest

from tests.support.project import git, init_repository, write_files
from tests.support.scanning import scan


def module(lines=60, first="pass"):
    return f"def run():\n    {first}\n" + "    x = 1\n" * lines


def spec_for(name, body="assert run()"):
    return f"import pytest\nfrom {name} import run\n\ndef test_it():\n    {body}\n"


SHOP = {
    "shop/__init__.py": "",
    "shop/cart/add.py": module(),
    "shop/tax/rate.py": module(),
    "shop/pay/card.py": module(70),
    "shop/pay/cash.py": module(5),
    "shop/MailOut/send.py": "import requests\n" + module(first="requests.post(url)"),
    "tests/test_add.py": spec_for("shop.cart.add", "with pytest.raises(KeyError): run()"),
    "tests/test_rate.py": spec_for("shop.tax.rate"),
    "tests/test_cash.py": spec_for("shop.pay.cash"),
}


def commit(root, files):
    write_files(root, files)
    git(root, "add", "--all")
    git(root, "commit", "--quiet", "--message", "Change")


def test_the_four_grades_and_their_ids(tmp_path):
    result = scan(tmp_path, SHOP)
    assert result.grades == {
        "cart": "well",
        "tax": "adequate",
        "pay": "thin",
        "MailOut": "untested",
    }
    assert result.findings["coverage-map/well-tested"]["attributes"]["components"] == ["cart"]
    assert result.findings["coverage-map/thin-pay"]["attributes"]["tests"] == ["tests/test_cash.py"]
    assert "coverage-map/untested-mail-out" in result.findings
    assert result.stats["ratio_by_component"]["tax"]["test_functions"] == 1
    assert "%" not in json.dumps(result.document) + result.text


def test_the_posture_points_at_the_gravest_findings(tmp_path):
    result = scan(tmp_path, SHOP)
    posture = result.findings["testing-posture/posture"]
    assert (posture["severity"], posture["confidence"]) == ("info", "likely")
    assert posture["sokrates_refs"][0] == "finding:testing-scan/gaps/external-calls"
    assert result.severity("gaps/external-calls") == "high"


def test_workspaces_are_components(tmp_path):
    files = {f"packages/{name}/package.json": "{}" for name in "abc"}
    files |= {
        f"packages/{name}/src/{part}/x.js": "export const x = () => 1;"
        for name in "abc"
        for part in "pq"
    }
    assert set(scan(tmp_path, files).grades) == {"a", "b", "c"}


def test_sokrates_lists_are_components(tmp_path):
    lists = {
        "text/aspect_component_primary_Money.txt": "Path\tLines of Code\nshop/pay/card.py\t9\nshop/tax/rate.py\t9\n",
        "text/aspect_component_other_All.txt": "Path\tLines of Code\nshop/cart/add.py\t9\n",
    }
    result = scan(
        tmp_path / "repo", SHOP, "--components-dir", write_files(tmp_path / "data", lists)
    )
    assert set(result.grades) == {"Money", "(unmapped)"}
    assert result.stats["ratio_by_component"]["Money"]["test_files"] == 1


def test_named_files_are_load_bearing(tmp_path):
    write_files(tmp_path, {"refs.txt": "./shop/pay/card.py\r\nshop/tax/rate.py\r\ngone.py\r\n"})
    result = scan(tmp_path / "repo", SHOP, "--refs-file", tmp_path / "refs.txt")
    assert result.stats["test_references"]["shop/tax/rate.py"] == 1
    assert result.severity("gaps/hotspots") == "high"
    assert any("gone.py" in gap for gap in result.stats["not_measured"])


def test_hotspots_come_from_churn_across_a_rename(tmp_path):
    commit(init_repository(tmp_path), SHOP)
    for lines in (71, 72):
        commit(tmp_path, {"shop/pay/card.py": module(lines)})
    git(tmp_path, "mv", "shop/pay/card.py", "shop/pay/debit.py")
    commit(tmp_path, {})
    result = scan(tmp_path)
    assert result.stats["hotspots"] == [{"path": "shop/pay/debit.py", "loc": 74, "commits": 3}]
    assert result.stats["test_files_created_last_240d"] == 3
    assert result.severity("coverage-map/thin-pay") == "medium"
    # The file is named in the gap alone, which points at the component's verdict.
    assert "debit.py" not in result.findings["coverage-map/thin-pay"]["description"]
    assert (
        "finding:testing-scan/coverage-map/thin-pay"
        in result.findings["gaps/hotspots"]["sokrates_refs"]
    )
    assert scan(tmp_path / "shop").stats["hotspots"][0]["path"] == "pay/debit.py"


@pytest.mark.parametrize("state", ["not in a git repository", "has no commits", "shallow"])
def test_missing_history_is_said(tmp_path, state):
    root = write_files(tmp_path / "repo", SHOP)
    if state != "not in a git repository":
        init_repository(root)
    if state == "shallow":
        commit(root, {})
        commit(root, {"a.txt": "a"})
        git(tmp_path, "clone", "--quiet", "--depth=1", root.as_uri(), "clone")
        root = tmp_path / "clone"
    result = scan(root)
    assert state in " ".join(result.stats["not_measured"])
    assert result.stats["test_files_created_last_240d"] is None
    assert result.findings["gaps/hotspots"]["confidence"] == "possible"


def test_an_entry_point_is_milder_when_its_parts_are_tested(tmp_path):
    main = "from shop.{} import run\nif __name__ == '__main__':\n    run()\n"
    assert (
        scan(tmp_path, {**SHOP, "cli.py": main.format("tax.rate")}).severity("gaps/main-loop")
        == "medium"
    )
    assert scan(tmp_path, {"cli.py": main.format("pay.card")}).severity("gaps/main-loop") == "high"


def test_untested_persistence(tmp_path):
    files = {
        **SHOP,
        "shop/a.py": module(first="open(p, 'w')"),
        "shop/b.py": module(first="open(p)"),
    }
    assert scan(tmp_path, files).findings["gaps/persistence"]["attributes"]["files"] == [
        "shop/a.py:2"
    ]


def test_a_skip_for_flakiness_and_its_sleep_belong_to_flakiness(tmp_path):
    source = "import pytest\nfrom time import sleep\n\n@pytest.mark.skip('flaky on CI')\ndef test_a():\n    sleep(1)\n"
    result = scan(tmp_path, {"test_a.py": source})
    assert result.findings["test-quality/flakiness"]["attributes"]["sleeps"] == ["test_a.py:6"]
    assert result.severity("test-quality/flakiness") == "medium"
    assert result.severity("test-quality/determinism") == "info"
    assert "test-quality/skipped-tests" not in result.findings


@pytest.mark.parametrize(
    ("mark", "severity"),
    [
        ("skip('totals are wrong')", "medium"),
        ("skip('totals are wrong, see #12')", "low"),
        ("skip", "low"),
        ("skipif(WINDOWS, reason='fails there')", "info"),
    ],
)
def test_a_skip_is_as_grave_as_its_reason(tmp_path, mark, severity):
    source = f"import pytest\n\n@pytest.mark.{mark}\ndef test_a():\n    assert 1\n"
    assert scan(tmp_path, {"test_a.py": source}).severity("test-quality/skipped-tests") == severity


def test_a_title_is_no_reason(tmp_path):
    result = scan(
        tmp_path, {"a.test.js": "it.skip('fails on flaky input', () => { expect('x') });"}
    )
    assert result.severity("test-quality/skipped-tests") == "low"
    assert result.stats["flaky_markers"] == 0


@pytest.mark.parametrize(
    ("line", "key", "count", "severity"),
    [
        ("requests.get('https://api.shop.com/a')", "network_in_tests", 1, "medium"),
        ("requests.get(url)", "network_in_tests", 1, "low"),
        ("requests.get('http://localhost:80')", "network_in_tests", 0, "info"),
        ("random.random()", "random_in_tests", 1, "low"),
        ("random.seed(1) or random.random()", "random_in_tests", 0, "info"),
        ("datetime.now()", "clock_in_tests", 1, "low"),
        ("'time.sleep(1)'  # time.sleep(1)", "sleep_in_tests", 0, "info"),
    ],
)
def test_determinism(tmp_path, line, key, count, severity):
    result = scan(tmp_path, {"test_a.py": f"def test_a():\n    assert {line}\n"})
    assert (result.stats[key], result.severity("test-quality/determinism")) == (count, severity)


def test_assertions_are_found_through_helpers(tmp_path):
    files = {
        "tests/helpers.py": "def inner(x):\n    assert x\n\ndef outer(x):\n    inner(x)\n",
        "tests/test_a.py": "from helpers import outer\n\ndef test_a():\n    outer(1)\n\ndef test_b():\n    print('assert')\n",
    }
    result = scan(tmp_path, files)
    bare = result.findings["test-quality/assertion-strength"]["attributes"]["without_assertion"]
    assert bare == ["tests/test_a.py:6 test_b"]
    assert result.findings["test-infrastructure/harness"]["attributes"]["users"] == {
        "tests/helpers.py": 1
    }


def test_a_suite_that_asserts_nothing_is_high_and_its_subject_thin(tmp_path):
    result = scan(tmp_path, {"cart.py": module(), "test_cart.py": spec_for("cart", "run()")})
    assert result.severity("test-quality/assertion-strength") == "high"
    assert list(result.grades.values()) == ["thin"]


def test_snapshots_mocks_and_copies(tmp_path):
    body = "() => { " + "jest.fn(); " * 10 + "expect(render()).toMatchSnapshot(); }"
    files = {"a.test.js": f"it('a', {body});\nit('b', {body});", "__snapshots__/a.test.js.snap": ""}
    result = scan(tmp_path, files)
    assert (result.stats["snapshot_files"], result.stats["snapshot_assertions"]) == (1, 2)
    assert result.severity("test-infrastructure/golden-files") == "info"
    assert result.severity("test-quality/mocking") == "medium"
    assert result.findings["test-quality/duplication"]["attributes"]["copies"] == ["a.test.js:2 b"]


def test_a_playwright_suite_is_read_by_the_engine(tmp_path):
    files = {
        "ui/fixtures.ts": "export { test as scenario, expect } from '@playwright/test';",
        "ui/cart.ts": """import { expect, type Page } from '@playwright/test';
            export class Cart {
              constructor(private page: Page) {}
              async isShown() { await expect(this.page).toHaveTitle('Cart'); }
              async checkOut() { await this.page.waitForTimeout(500); }
            }""",
        "ui/cart.spec.ts": """import { scenario } from './fixtures'; import { Cart } from './cart';
            scenario('shown', async ({ page }) => { await new Cart(page).isShown(); });
            scenario('bought', async ({ page }) => { await new Cart(page).checkOut(); });""",
    }
    result = scan(tmp_path, files)
    assert (result.stats["main_loc"], result.stats["layers"]["e2e"]["tests"]) == (0, 2)
    assert result.findings["test-quality/determinism"]["evidence"][0]["file"] == "ui/cart.ts"
    (bare,) = result.findings["test-quality/assertion-strength"]["attributes"]["without_assertion"]
    assert bare.startswith("ui/cart.spec.ts:3 ASR-001")


def test_a_test_counts_towards_its_own_package(tmp_path):
    files = {f"packages/{name}/package.json": "{}" for name in "abc"}
    files |= {f"packages/{name}/src/x.js": "export const x = () => 1;" for name in "abc"}
    files["packages/a/tests/y.test.js"] = "import { x } from '../../b/src/x'; it('y', () => x());"
    files["package.json"] = '{"scripts": {"test:unit": "vitest"}}'
    stats = scan(tmp_path, files).stats
    assert [row["test_functions"] for row in stats["ratio_by_component"].values()] == [1, 0, 0]
    assert stats["run_commands"][0] == "npm run test:unit"


def test_a_suite_that_runs_the_program_reaches_its_code_indirectly(tmp_path):
    cases = "".join(f"#[test]\nfn t{n}() {{ assert!(run({n})); }}\n" for n in range(11))
    files = {
        "Cargo.toml": '[package]\nname = "shop"\n',
        "src/main.rs": "mod cart;\nfn main() { cart::add(); }\n",
        "src/cart.rs": "pub fn add() {\n" + "    step();\n" * 60 + "}\n",
        "tests/cli.rs": 'fn run() { Command::new(env!("CARGO_BIN_EXE_shop")); }\n' + cases,
    }
    result = scan(tmp_path, files)
    assert list(result.grades.values()) == ["indirect"]
    assert "gaps/hotspots" not in result.findings


def test_folders_beside_packages_are_components_too(tmp_path):
    files = {f"packages/{name}/x.js": "export const x = () => 1;" for name in "abcde"}
    files |= {f"packages/{name}/package.json": "{}" for name in "abc"}
    assert set(scan(tmp_path, files).grades) == set("abcde")


def test_sign_in_and_payment_code_that_no_test_reaches(tmp_path):
    names = ("auth/session", "billing/charge", "blog/author")
    result = scan(tmp_path, SHOP | {f"shop/{name}.py": module() for name in names})
    for key, name in zip(("sign-in", "payment"), names, strict=False):
        gap = result.findings[f"gaps/{key}"]
        assert gap["attributes"]["not_reached"] == [f"shop/{name}.py"]
        assert (gap["severity"], gap["confidence"]) == ("medium", "possible")


@pytest.mark.parametrize(
    ("layer", "main", "path", "test"),
    [
        ("unit", module(2000), "e2e/test_a.py", "assert run()"),
        ("integration", module(first="requests.get(url)"), "test_a.py", "assert run(Mock())"),
        (
            "e2e",
            module() + "@app.get('/cart')\ndef cart():\n    pass\n",
            "test_a.py",
            "assert run()",
        ),
    ],
    ids=["unit", "integration", "e2e"],
)
def test_a_missing_layer(tmp_path, layer, main, path, test):
    findings = scan(tmp_path, {"cart.py": main, path: spec_for("cart", test)}).findings
    assert [key for key in findings if "missing-layer" in key] == [f"gaps/missing-layer-{layer}"]


def test_build_flags_and_notes_on_the_counts(tmp_path):
    files = {
        "Cargo.toml": '[package]\nname = "m"\n[features]\nslow-tests = []\n',
        "tests/a.rs": "#[test]\n#[ignore]\nfn a() { assert!(true); }",
        "a_test.go": "//go:build integration\n\npackage m\nfunc TestA(t *testing.T) { t.Fail() }\n",
    }
    result = scan(tmp_path, files)
    assert result.findings["test-infrastructure/test-flags"]["attributes"]["flags"] == [
        "Cargo.toml:4 slow-tests",
        "a_test.go:1 integration",
    ]
    assert result.stats["assertions"] == 1
    assert "assertions leaves out 1" in " ".join(result.stats["count_notes"])


def test_layers_from_names_and_a_command_for_each_runner_of_each_package(tmp_path):
    files = {
        "api/package.json": '{"scripts": {"test": "jest"}, "devDependencies": {"jest": "29"}}',
        "api/a.int.test.ts": "it('a', () => expect(1).toBe(1));",
        "api/b.cy.ts": "it('b', () => cy.get('b').should('exist'));",
        "web/package.json": "{}",
        "web/c.test.ts": "import { it } from 'vitest'; it('c', () => expect(1).toBe(1));",
    }
    stats = scan(tmp_path, files).stats
    assert list(stats["layers"]) == ["unit", "integration", "e2e"]
    assert [command for command in stats["run_commands"] if "FILE" not in command] == [
        "cd api && npm run test",
        "cd api && npx cypress run",
        "cd web && npx vitest run",
    ]


def test_vendored_code_tools_and_settings_get_no_grade(tmp_path):
    files = {f"shop/{place}/x.py": module() for place in ("_vendor", "third_party", "copied")}
    files["tools/release.py"] = module()
    files |= {".gitattributes": "shop/copied/** linguist-vendored\n", "settings.js": "a = 1;"}
    assert set(scan(tmp_path, SHOP | files).grades) == {"cart", "tax", "pay", "MailOut"}
