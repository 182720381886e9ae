import json

import pytest

from tests.support.command_line import CONFIG, spec, suitewise
from tests.support.project import run_cli, write_files

OURS = "suitewise.config.json"
SLEEP = "await page.waitForTimeout(500);"
RULE = "playwright/no-wait-for-timeout"
TITLE = "playwright/no-get-by-title"
WHY = "the canvas fade gives no signal"
RULES = {"no-wait-for-timeout": [2], "no-force-option": [1], "no-get-by-title": [2]}


def printed(rules, prefix="playwright"):
    named = {f"{prefix}/{name}": value for name, value in rules.items()}
    plugins = ["@", f"{prefix}:eslint-plugin-playwright@2.12.2"]
    return json.dumps({"rules": {"no-console": [2], **named}, "plugins": plugins})


def migrate(root, rules=RULES, files=None, flags=("--write",)):
    given = {"playwright.config.ts": CONFIG, "a.spec.ts": spec(), "eslint.json": printed(rules)}
    write_files(root, given | (files or {}))
    return suitewise("migrate", "eslint.json", *flags, cwd=root)


def state(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_severities_are_kept_and_defaults_are_not_repeated(tmp_path):
    rules = {
        "no-focused-test": "error",
        "no-wait-for-timeout": ["warn"],
        "expect-expect": 0,
        "no-eval": [0],
        "no-element-handle": [2],
        "valid-test-tags": [2],
        "require-annotation-reason": [0],
        "require-tags": [0],
        "max-expects": [1, {"max": 3}],
    }
    migrate(tmp_path, rules)
    assert json.loads((tmp_path / OURS).read_text())["rules"] == {
        "WAIT-001": "warning",
        "LOC-004": "error",
        "ASR-001": "off",
        "POL-114": {"severity": "warning", "max": 3},
    }


def test_what_cannot_be_carried_over_is_listed_and_the_config_still_loads(tmp_path):
    rules = {
        "consistent-spacing-between-blocks": [1],
        "no-such-rule": [2],
        "valid-title": [2, {"mustMatch": "^(?!should)", "ignoreSpaces": True}],
        "valid-test-tags": [2, {"allowedTags": ["@a", {}]}],
        "valid-expect": [2, {"minArgs": 1, "maxArgs": 1}],
        "no-restricted-roles": [2, [7]],
        "no-restricted-locators": [2, ["get by"]],
    }
    out = migrate(tmp_path, rules).out
    lost = out.split("Not carried over:\n")[1].split("\n\n")[0].splitlines()
    assert [line.split(":")[0].strip() for line in lost] == sorted(rules)
    assert json.loads((tmp_path / OURS).read_text())["rules"]["POL-103"]["allowSpaces"]
    assert suitewise("check", cwd=tmp_path).code == 0


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            [f"// eslint-disable-next-line {RULE} -- {WHY}", SLEEP],
            [f"// suitewise-disable-next-line WAIT-001 -- {WHY}", SLEEP],
        ),
        (
            [f"{SLEEP} /* eslint-disable-line {RULE} -- {WHY} */"],
            [f"{SLEEP} /* suitewise-disable-line WAIT-001 -- {WHY} */"],
        ),
        (
            [f"// eslint-disable-next-line {RULE}, no-console -- {WHY}", SLEEP],
            [
                f"// suitewise-disable-next-line WAIT-001 -- {WHY}",
                f"// eslint-disable-next-line no-console -- {WHY}",
                SLEEP,
            ],
        ),
        (
            [f"/* eslint-disable {RULE} -- {WHY} */", SLEEP, f"/* eslint-enable {RULE} */", SLEEP],
            [f"// suitewise-disable-next-line WAIT-001 -- {WHY}", SLEEP, SLEEP],
        ),
        (
            [f"/* eslint-disable {RULE} -- {WHY} */", SLEEP, SLEEP],
            [f"/* suitewise-disable-file WAIT-001 -- {WHY} */", SLEEP, SLEEP],
        ),
        (
            [SLEEP, f"/* eslint-disable {RULE} -- {WHY} */", SLEEP],
            [SLEEP, f"// suitewise-disable-next-line WAIT-001 -- {WHY}", SLEEP],
        ),
        (
            [f"await page.getByTitle('a').click(); // eslint-disable-line {TITLE} -- {WHY}"],
            [f"await page.getByTitle('a').click(); // suitewise-disable-line TEAM-001 -- {WHY}"],
        ),
        (
            [
                f"// eslint-disable-next-line {TITLE} -- {WHY}",
                "await page",
                ".getByTitle('a').click();",
            ],
            [
                "await page",
                f"// suitewise-disable-next-line TEAM-001 -- {WHY}",
                ".getByTitle('a').click();",
            ],
        ),
        (
            [
                "await page.getByTitle(",
                f"'a' // eslint-disable-line {TITLE} -- {WHY}",
                ").click();",
            ],
            [
                f"// suitewise-disable-next-line TEAM-001 -- {WHY}",
                "await page.getByTitle(",
                "'a'",
                ").click();",
            ],
        ),
        (
            [
                f"// eslint-disable-next-line {RULE}",
                "await test.step('a', async () => {",
                SLEEP,
                "});",
            ],
            ["await test.step('a', async () => {", SLEEP, "});"],
        ),
        ([f"// eslint-disable-next-line {RULE}", "await page.reload();"], ["await page.reload();"]),
        (
            [f"// eslint-disable-next-line {RULE} -- déjà vu", "await page.reload();"],
            ["// déjà vu", "await page.reload();"],
        ),
    ],
)
@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_a_comment_is_rewritten_once(tmp_path, before, after, newline, encoding):
    def saved(lines):
        return spec(*lines).replace("\n", newline).encode(encoding)

    assert "left as they are" not in migrate(tmp_path, files={"a.spec.ts": saved(before)}).out
    assert (tmp_path / "a.spec.ts").read_bytes() == saved(after)
    done = state(tmp_path)
    suitewise("migrate", "eslint.json", "--write", cwd=tmp_path)
    assert state(tmp_path) == done


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ([f"// eslint-disable-next-line {RULE}", SLEEP], "they give no reason"),
        ([f"// eslint-disable-next-line {RULE} -- flaky", SLEEP], "they give no reason"),
        ([f"/* eslint-disable {RULE} */", SLEEP, f"/* eslint-enable {RULE} */"], "they give no"),
        ([f"// eslint-disable-next-line playwright/no-hooks -- {WHY}", "1;"], "no rule that is on"),
        ([f"/* eslint {RULE}: off */", SLEEP], "they set a rule for one file"),
    ],
)
def test_a_comment_that_cannot_be_carried_over_stays_and_is_listed(tmp_path, lines, why):
    out = migrate(tmp_path, files={"a.spec.ts": spec(*lines)}).out
    assert (tmp_path / "a.spec.ts").read_text() == spec(*lines)
    assert f"since {why}" in out and "  a.spec.ts:4  playwright/no-" in out


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ([f"// eslint-disable-next-line {RULE}", SLEEP], [SLEEP]),
        ([f"{SLEEP} // eslint-disable-line {RULE}"], [SLEEP]),
        ([f"// eslint-disable-next-line {RULE} -- flaky", SLEEP], ["// flaky", SLEEP]),
        ([f"/* eslint-disable {RULE} */", SLEEP, f"/* eslint-enable {RULE} */"], [SLEEP]),
        (["// eslint-disable-next-line playwright/no-hooks", SLEEP], [SLEEP]),
        (
            [f"// eslint-disable-next-line no-console, {RULE}", SLEEP],
            ["// eslint-disable-next-line no-console", SLEEP],
        ),
    ],
)
def test_drop_comments_removes_what_eslint_would_refuse_and_hides_nothing(tmp_path, lines, left):
    assert "--drop-comments" in migrate(tmp_path, files={"a.spec.ts": spec(*lines)}).out
    out = suitewise("migrate", "eslint.json", "--write", "--drop-comments", cwd=tmp_path).out
    assert (tmp_path / "a.spec.ts").read_text() == spec(*left)
    assert "Removed 1 eslint comment that cannot" in out and "--drop-comments" not in out
    assert "WAIT-001" in suitewise("check", cwd=tmp_path).out


def test_drop_comments_still_converts_one_with_a_reason(tmp_path):
    code = spec(f"// eslint-disable-next-line {RULE} -- {WHY}", SLEEP)
    migrate(tmp_path, files={"a.spec.ts": code}, flags=("--write", "--drop-comments"))
    wanted = spec(f"// suitewise-disable-next-line WAIT-001 -- {WHY}", SLEEP)
    assert (tmp_path / "a.spec.ts").read_text() == wanted


def test_errors_that_come_of_a_raised_severity_are_named(tmp_path):
    code = spec("expect(await page.getByRole('row').count()).toBe(2);", SLEEP)
    rules = {"prefer-web-first-assertions": [2], "no-wait-for-timeout": [2]}
    assert "milder by default: ASR-106.\n" in migrate(tmp_path, rules, {"a.spec.ts": code}).out


def test_a_comment_in_a_file_that_is_not_suite_code_is_listed(tmp_path):
    code = f"// eslint-disable-next-line {RULE}\nexport const a = 1;\n"
    assert f"src/a.ts:1  {RULE}" in migrate(tmp_path, files={"src/a.ts": code}).out
    assert (tmp_path / "src/a.ts").read_text() == code


def test_without_write_nothing_changes(tmp_path):
    code = spec(f"// eslint-disable-next-line {RULE} -- {WHY}", SLEEP)
    done = migrate(tmp_path, files={"a.spec.ts": code}, flags=())
    assert done.code == 0 and '"WAIT-103": "warning"' in done.out and "Would turn 1" in done.out
    assert (tmp_path / "a.spec.ts").read_text() == code and not (tmp_path / OURS).exists()


@pytest.mark.parametrize(
    "own",
    [
        "{}",
        '{ "minScore": 80 }',
        '// ours, é\n{\n\t"rules": {}, // none yet\n\t"customRules": [\n\t],\n}\n',
        '{\r\n  "rules": {\r\n    // why\r\n    "WAIT-103": "off"\r\n  },\r\n  "customRules": '
        '[{"id": "TEAM-001", "role": "alert", "message": "No."}]\r\n}\r\n',
    ],
)
def test_an_existing_config_keeps_every_character_and_wins(tmp_path, own):
    migrate(tmp_path, RULES | {"require-tags": [1]}, {OURS: own})
    rest = iter((tmp_path / OURS).read_bytes().decode())
    assert all(character in rest for character in own)
    code = spec("await page.getByTitle('a').click({ force: true });")
    write_files(tmp_path, {"a.spec.ts": code})
    found = {each["ruleId"] for each in suitewise("check", "--json", cwd=tmp_path).json["findings"]}
    more = {"TEAM-002"} if "off" in own else {"TEAM-001", "WAIT-103"}
    assert found == {"POL-101", *more}


def test_a_config_above_is_extended_and_one_below_is_named(tmp_path):
    write_files(tmp_path, {OURS: '{"minScore": 5}'})
    out = migrate(tmp_path / "shop", files={f"old/{OURS}": "{}", "old/a.spec.ts": spec()}).out
    assert json.loads((tmp_path / "shop" / OURS).read_text())["extends"] == f"../{OURS}"
    assert f"\n  old/{OURS}\n" in out


def test_a_pipe_and_a_plugin_under_another_name(tmp_path):
    code = spec(f"// eslint-disable-next-line pw/no-wait-for-timeout -- {WHY}", SLEEP)
    write_files(tmp_path, {"a.spec.ts": code})
    done = run_cli("migrate", "-", "--write", cwd=tmp_path, stdin=printed(RULES, "pw"))
    assert done.returncode == 0
    assert "suitewise-disable-next-line WAIT-001" in (tmp_path / "a.spec.ts").read_text()


def test_the_output_of_powershell(tmp_path):
    assert migrate(tmp_path, files={"eslint.json": printed(RULES).encode("utf-16")}).code == 0


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("undefined\n", "a file that it ignores"),
        ("export default [];", "line 1: not JSON"),
        ("[]", "not a config as ESLint has resolved it"),
        ('{"extends": ["plugin:playwright/recommended"], "rules": {}}', "as ESLint has resolved"),
        (printed({}), "no rule of eslint-plugin-playwright"),
        (printed({"no-eval": ["loud"]}), "no severity"),
    ],
)
def test_a_wrong_file_is_one_line_and_changes_nothing(tmp_path, text, problem):
    assert problem in migrate(tmp_path, files={"eslint.json": text}).failure
    assert not (tmp_path / OURS).exists()
