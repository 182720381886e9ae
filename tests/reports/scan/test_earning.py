"""Only what a running, asserting test reaches earns a grade, in every language."""

from typing import NamedTuple

import pytest

from tests.support.scanning import scan


class Language(NamedTuple):
    """`main` and `tests` are a path and a text. The others are the forms that test code takes."""

    manifest: dict[str, str]
    main: tuple[str, str]
    tests: tuple[str, str]
    call: str
    check: str
    error_case: str
    running: str
    skipped: str
    helper: str


JUNIT = {"check": "assertEquals(1, CALL)", "call": "Part.run()"}
SCRIPT = Language(
    {"package.json": "{}"},
    ("src/part/a.ts", "export function runPart() {\n  return 1;\n}\n"),
    ("test/a.test.ts", "import { runCart } from '../src/cart/a';\nimport { runTax } from '../src/tax/a';\nBODY"),
    "runPart()", "expect(CALL).toBe(1)", "expect(() => CALL).toThrow()",
    "it('NAME', () => { BODY });", "describe.skip('off', () => { it('NAME', () => { BODY }); });",
    "function helper() { BODY }",
)  # fmt: skip
LANGUAGES = {
    "typescript": SCRIPT,
    "python": Language(
        {},
        ("src/part/a.py", "def runPart():\n    return 1\n"),
        ("tests/test_a.py", "import pytest\nfrom cart.a import runCart\nfrom tax.a import runTax\nBODY"),
        "runPart()", "assert CALL == 1", "with pytest.raises(KeyError): CALL",
        "def test_NAME():\n    BODY", "@pytest.mark.skip\ndef test_NAME():\n    BODY",
        "def helper():\n    BODY",
    ),
    "go": Language(
        {"go.mod": "module m\n"},
        ("part/a.go", "package part\nfunc Run() int {\n\treturn 1\n}\n"),
        ("a_test.go", 'package m\nimport (\n"m/cart"\n"m/tax"\n)\nBODY\n'),
        "part.Run()", "assert.Equal(t, 1, CALL)", "assert.Panics(t, func() { CALL })",
        "func Test_NAME(t *testing.T) { BODY }", "func Test_NAME(t *testing.T) { t.Skip(); BODY }",
        "func helper(t *testing.T) { BODY }",
    ),
    "rust": Language(
        {"Cargo.toml": '[package]\nname = "m"\n', "src/lib.rs": "pub mod cart; pub mod tax;"},
        ("src/part/mod.rs", "pub fn run() -> u8 {\n    1\n}\n"),
        ("tests/a.rs", "use m::{cart, tax};\nBODY"),
        "part::run()", "assert_eq!(CALL, 1)", "assert!(CALL.is_err())",
        "#[test]\nfn NAME() { BODY; }", "#[test]\n#[ignore]\nfn NAME() { BODY; }",
        "fn helper() { BODY; }",
    ),
    "java": Language(
        {},
        ("src/main/java/part/Part.java", "package part;\npublic class Part { static int run() { return 1; } }"),
        ("src/test/java/ATest.java", "import cart.Cart;\nimport tax.Tax;\nclass ATest {\nBODY\n}"),
        **JUNIT, error_case="assertThrows(Error.class, () -> CALL)",
        running="@Test void NAME() { BODY; }", skipped="@Disabled @Test void NAME() { BODY; }",
        helper="void helper() { BODY; }",
    ),
    "kotlin": Language(
        {},
        ("src/main/kotlin/part/Part.kt", "package part\n\nobject Part {\n    fun run() = 1\n}\n"),
        ("src/test/kotlin/ATest.kt", "import cart.Cart\nimport tax.Tax\n\nclass ATest {\nBODY\n}\n"),
        **JUNIT, error_case="assertFails { CALL }",
        running="@Test\nfun NAME() {\nBODY\n}", skipped="@Ignore\n@Test\nfun NAME() {\nBODY\n}",
        helper="fun helper() {\nBODY\n}",
    ),
    "scala": Language(
        {},
        ("src/main/scala/part/Part.scala", "package part\nobject Part { def run() = 1 }\n"),
        ("src/test/scala/ASuite.scala", "import cart.Cart\nimport tax.Tax\nclass ASuite extends FunSuite {\nBODY\n}\n"),
        **JUNIT, error_case="intercept[Error] { CALL }",
        running='test("NAME") { BODY }', skipped='ignore("NAME") { BODY }',
        helper="def helper() = { BODY }",
    ),
    "csharp": Language(
        {},
        ("src/part/Part.cs", "namespace part;\npublic class Part { static int Run() { return 1; } }"),
        ("tests/A.cs", "using cart;\nusing tax;\nclass A {\nBODY\n}"),
        "Part.Run()", "Assert.Equal(1, CALL)", "Assert.Throws<Error>(() => CALL)",
        "[Fact] void NAME() { BODY; }", '[Fact(Skip = "later")] void NAME() { BODY; }',
        "void Helper() { BODY; }",
    ),
}  # fmt: skip
each_language = pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)


def of(part, text):
    return text.replace("part", part).replace("Part", part.title())


def grades(root, language, form="", body=""):
    """`cart` has one plain test. The addition is made for both `cart` and `tax`."""

    def written(form, name, body, part):
        code = form.replace("NAME", name).replace("BODY", body.replace("CALL", language.call))
        return of(part, code).replace("elper", f"elper_{part}")

    code = [written(language.running, "first", language.check, "cart")]
    code += [written(form, f"more_{part}", body, part) for part in ("cart", "tax")]
    path, text = language.tests
    files = {of(part, language.main[0]): of(part, language.main[1]) for part in ("cart", "tax")}
    result = scan(root, language.manifest | files | {path: text.replace("BODY", "\n".join(code))})
    return result.grades["cart"], result.grades["tax"]


@each_language
def test_skipped_tests_and_uncalled_helpers_raise_no_grade(tmp_path, language):
    assert grades(tmp_path, language) == ("adequate", "untested")
    for form in (language.skipped, language.helper):
        assert grades(tmp_path, language, form, language.error_case) == ("adequate", "untested")
    assert grades(tmp_path, language, language.running, language.error_case) == ("well", "well")


@each_language
def test_a_result_that_nothing_asserts_on_leaves_the_grade_low(tmp_path, language):
    assert grades(tmp_path, language, language.running, "CALL") == ("adequate", "thin")


def test_a_branch_that_is_never_taken_earns_nothing(tmp_path):
    form = "it('NAME', () => { expect(1).toBe(1); if (false) { BODY } });"
    assert grades(tmp_path, SCRIPT, form, SCRIPT.error_case) == ("adequate", "untested")


def test_a_skipped_browser_test_does_not_make_the_rest_end_to_end(tmp_path):
    form = "import puppeteer from 'puppeteer'; it.skip('NAME', () => { puppeteer.launch(); BODY });"
    assert grades(tmp_path, SCRIPT, form, SCRIPT.check) == ("adequate", "untested")


@pytest.mark.parametrize(("test", "grade"), [("test", "indirect"), ("test.skip", "untested")])
def test_only_a_playwright_test_that_runs_may_reach_the_application(tmp_path, test, grade):
    spec = f"""import {{ test, expect }} from '@playwright/test';
        {test}('opens', async ({{ page }}) => {{ await expect(page).toHaveTitle('Shop'); }});"""
    result = scan(tmp_path, {"src/a.ts": "export const a = () => 1;", "e2e/a.spec.ts": spec})
    assert list(result.grades.values()) == [grade]


@pytest.mark.parametrize(("caller", "grade"), [("run", "indirect"), ("unused", "untested")])
def test_main_code_passes_on_only_what_its_tested_functions_call(tmp_path, caller, grade):
    bodies = {"run": "1", "unused": "1", caller: "rate()"}
    files = {
        "src/cart/a.py": "from tax.a import rate\n"
        + "".join(f"def {name}():\n    return {body}\n" for name, body in bodies.items()),
        "src/tax/a.py": "def rate():\n    return open('rates', 'w')\n",
        "tests/test_a.py": "from cart.a import run\n\ndef test_a():\n    assert run()\n",
    }
    result = scan(tmp_path, files)
    assert result.grades["tax"] == grade
    assert ("gaps/persistence" in result.findings) == (grade == "untested")
