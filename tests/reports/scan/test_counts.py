"""Test counts, held to each runner's own listing where its toolchain is installed."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import scan_samples as samples
from tests.support.scanning import scan


def listing(root, program, *args):
    if not shutil.which(program):
        pytest.skip(f"{program} is not on PATH, so there is no listing to compare with")
    env = {
        **os.environ,
        "GOTOOLCHAIN": "local",
        "GOPROXY": "off",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    done = subprocess.run([program, *args], cwd=root, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("files", "language", "tests", "skips", "framework", "command", "tool"),
    [
        (samples.PYTHON, "Python", 9, 1, "pytest", "pytest", "none"),
        (samples.JAVASCRIPT, "JavaScript", 5, 2, "node:test", "npm run test", "none"),
        (samples.RUST, "Rust", 6, 1, "libtest", "cargo test", "none"),
        (samples.GO, "Go", 4, 1, "testing", "go test ./...", "none"),
        (samples.JAVA, "Java", 6, 1, "junit5", "mvn test", "none"),
        (samples.KOTLIN, "Kotlin", 4, 1, "junit5", "gradle check", "Kover"),
        (samples.SCALA, "Scala", 5, 1, "scalatest", "sbt test", "none"),
        (samples.CSHARP, "C#", 4, 1, "nunit", "cd Shop.Tests && dotnet test", "coverlet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_language_is_described(
    tmp_path, files, language, tests, skips, framework, command, tool
):
    result = scan(tmp_path, files)
    stats = result.stats
    assert list(stats["languages"]) == [language]
    assert (stats["test_functions"], stats["skipped_tests"]) == (tests, skips)
    assert framework in stats["languages"][language]["frameworks"]
    assert stats["run_commands"][0] == command
    assert stats["coverage_tool"] == tool
    assert stats["sleep_in_tests"] == stats["tests_without_assertion"] == 0
    assert set(result.grades.values()) <= {"well", "adequate"}
    assert result.skipped == {}


def test_python_matches_pytest(tmp_path):
    count = scan(tmp_path, samples.PYTHON).stats["test_functions"]
    listed = listing(tmp_path, sys.executable, "-m", "pytest", "--collect-only", "-q")
    assert count == len(set(re.findall(r"(?m)^\S+::\w+", listed)))


def test_javascript_matches_node(tmp_path):
    count = scan(tmp_path, samples.JAVASCRIPT).stats["test_functions"]
    assert f"# tests {count}\n" in listing(tmp_path, "node", "--test", "--test-reporter=tap")


def test_rust_matches_cargo(tmp_path):
    stats = scan(tmp_path, samples.RUST).stats
    names = re.findall(
        r"(?m)^(.*): test$", listing(tmp_path, "cargo", "test", "--offline", "--", "--list")
    )
    documented = [name for name in names if "(line " in name]
    assert (stats["test_functions"], stats["doc_tests"]) == (
        len(names) - len(documented),
        len(documented),
    )


def test_go_matches_go_test(tmp_path):
    count = scan(tmp_path, samples.GO).stats["test_functions"]
    assert count == len(
        re.findall(r"(?m)^[A-Z]\w+$", listing(tmp_path, "go", "test", "-list", "."))
    )


def test_rust_attributes_are_code_and_inline_tests_are_not_main(tmp_path):
    stats = scan(tmp_path, samples.RUST).stats
    assert (stats["main_loc"], stats["inline_test_files"], stats["inline_test_loc"]) == (10, 1, 27)
    assert (stats["test_files"], stats["doc_tests"]) == (2, 1)
    assert stats["test_ratio"] == {"path_based": 0.9, "inline": 2.7, "total": 3.6}


def test_docstrings_are_not_code_and_one_with_examples_is_one_doc_test(tmp_path):
    stats = scan(tmp_path, samples.PYTHON).stats
    assert (stats["main_loc"], stats["doc_tests"]) == (3, 1)
    assert isinstance(stats["test_ratio"], float)


def test_a_property_test_is_one_test(tmp_path):
    source = "from hypothesis import given\n\n@given(x())\ndef test_a(n):\n    assert n\n"
    stats = scan(tmp_path, {"test_a.py": source}).stats
    assert (stats["test_functions"], stats["property_tests"]) == (1, 1)


@pytest.mark.parametrize(
    ("path", "source", "tests"),
    [
        (
            "a.test.ts",
            "it.each([1])('a', () => {}); test.each`a`('b', () => {}); test.skip(x, 'why');",
            2,
        ),
        ("src/cartSpec.js", "describe('a', () => {\n  it('b', () => {});\n});", 1),
        ("src/apiSpec.js", "export const describe = () => 1;", 0),
        ("A.java", "class A {\n  @Test void a() {}\n}", 1),
        (
            "ATest.java",
            "public class ATest extends TestCase { public void testA() {} void testB() {} }",
            1,
        ),
        (
            "ATest.java",
            "@Test public class ATest { public void a() {} @BeforeClass public void b() {} }",
            1,
        ),
        (
            "ASpec.kt",
            'class ASpec : DescribeSpec({\n describe("a") {\n it("b") { }\n xit("c") { }\n }\n})\n',
            2,
        ),
        ("ASpec.kt", 'class ASpec : StringSpec({\n "a" { "x".let { } }\n})\n', 1),
        ("ASuite.scala", 'class ASuite extends munit.FunSuite {\n test("a".ignore) { }\n}', 1),
        (
            "ATests.cs",
            "class ATests { [Theory, InlineData(1)] void A(int n) {} [Fact] void B() {} }",
            2,
        ),
        (
            "tests/a.rs",
            "proptest! {\n #[test]\n fn a(n in 0..1) {}\n #[test]\n fn b(n in 0..1) {}\n}",
            2,
        ),
    ],
)
def test_other_styles(tmp_path, path, source, tests):
    assert scan(tmp_path, {path: source}).stats["test_functions"] == tests


@pytest.mark.parametrize("name", [".circleci/config.yml", ".github/workflows/a.yml", "Jenkinsfile"])
def test_a_coverage_tool_is_found_in_any_pipeline(tmp_path, name):
    result = scan(tmp_path, samples.PYTHON | {name: "run: pytest --cov=shop\n"})
    assert result.stats["coverage_tool"] == "coverage.py"
