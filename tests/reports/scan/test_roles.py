"""What is product and what is test code, in repositories that blur the two."""

from tests.support.scanning import scan

LOGIC = "export function run() { return 1; }\n"
UNIT = "import { run } from './a';\ntest('runs', () => { expect(run()).toBe(1); });\n"


def test_a_package_keeps_its_name_and_a_package_of_tests_is_no_component(tmp_path):
    files = {}
    for name in ("lib", "ui", "api", "app-tests", "App.Test"):
        files |= {f"packages/{name}/package.json": "{}", f"packages/{name}/src/a.js": LOGIC}
    assert sorted(scan(tmp_path, files).grades) == ["api", "lib", "ui"]


def test_a_product_that_drives_a_browser_is_main_code(tmp_path):
    scraper = """import { chromium } from 'playwright';
export async function run() {
  const page = await (await chromium.launch()).newPage();
  await page.goto('/');
}
"""
    stats = scan(tmp_path, {"src/a.js": scraper, "src/a.test.js": UNIT}).stats
    assert (stats["main_files"], stats["test_files"]) == (1, 1)


def test_step_definitions_are_test_code_and_reference_what_they_use(tmp_path):
    steps = """import { When } from '@wdio/cucumber-framework';
import { run } from './a';
When('it runs', () => { run(); });
"""
    files = {"features/a.feature": "Feature: A\n", "src/steps.js": steps, "src/a.js": LOGIC}
    result = scan(tmp_path, files | {"cucumber.js": "module.exports = {};\n"})
    assert (result.stats["main_files"], list(result.grades.values())) == (1, ["adequate"])
    assert result.document["summary"].startswith("The tests are Gherkin features")
    assert not [key for key in result.findings if key.startswith("gaps/")]


def test_a_query_is_no_write(tmp_path):
    files = {
        "src/read.js": "export const read = () => prisma.user.findFirst();\n",
        "src/write.js": "export const write = () => prisma.user.updateMany({});\n",
    }
    gap = scan(tmp_path, files).findings["gaps/persistence"]
    assert gap["attributes"]["files"] == ["src/write.js:1"]


def test_the_snapshot_count_includes_fixture_data_as_the_format_does(tmp_path):
    result = scan(tmp_path, {"a.js": LOGIC, "a.test.js": UNIT, "testdata/out.json": "{}"})
    assert result.stats["snapshot_files"] == 1
    assert "test-infrastructure/golden-files" not in result.findings
