import json
import subprocess
import sys
from contextlib import suppress

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise import Workspace
from suitewise.config.spelling import known_rule
from suitewise.errors import ConfigError, SuitewiseError
from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from suitewise_rules import RULES
from tests.support.project import REPOSITORY

IDS = ("WAIT-001", "WAIT-101", "LOC-001", "CI-004", "SUP-001", "SUP-101")
FULL = {
    "$schema": "./suitewise.schema.json",
    "preset": "qaiq",
    "exclude": ["légacy"],
    "include": ["support/**"],
    "minScore": 80.0,
    "failOn": "warning",
    "rules": {"CI-004": "off", "SUP-001": "error"},
    "overrides": [{"files": ["old/**"], "rules": {"CI-004": "info"}}],
    "assertionHelpers": ["matchesDesign"],
    "audit": {"overrides": {"3": {"score": 4, "reason": "the data is seeded by another service"}}},
}


def load(content):
    files = Overlay(Disk())
    files.set_bytes(
        "/p/suitewise.config.json", content if isinstance(content, bytes) else content.encode()
    )
    return Workspace("/p", RULES, files=files).settings("/p/a.ts")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_key_in_every_encoding(encoding, newline):
    text = "// ours\n" + json.dumps(FULL, indent="\t", ensure_ascii=False)
    settings = load(text.replace("\n", newline).encode(encoding))
    assert (settings.preset, settings.min_score, settings.fail_on) == ("qaiq", 80, "warning")
    assert settings.excludes("/p/légacy/a.ts") and settings.includes("/p/support/a.ts")
    assert settings.assertion_helpers == {"matchesDesign"}
    assert settings.audit_overrides == {3: (4, "the data is seeded by another service")}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{\n"min_score": 1}', 'line 2: unknown key "min_score"; did you mean "minScore"?'),
        (
            '{"rules": {\r"wait-1": "off"}}',
            'line 2: unknown rule "wait-1"; did you mean "WAIT-001"?',
        ),
        ('{"rules": {"LOC-001": "warn"}}', 'not "warn"; did you mean "warning"?'),
        (
            '{"rules": {"LOC-001": 0}}',
            '"rules.LOC-001" must be "off", "info", "warning" or "error", not 0',
        ),
        ('{"preset": "QAIQ"}', 'did you mean "qaiq"?'),
        (
            '{"overrides": [\n{"file": ["a"], "rules": {}}]}',
            'line 2: unknown key "file"; did you mean "files"?',
        ),
        ('{"overrides": [{"rules": {}}]}', '"overrides[0]" needs "files"'),
        ('{"overrides": [{"files": [], "rules": {}}]}', '"overrides[0].files" is empty'),
        (
            '{"overrides": [{"files": ["a"], "rules": {"LOC-01": "off"}}]}',
            'did you mean "LOC-001"?',
        ),
        ('{"minScore": "80"}', '"minScore" must be a whole number, not "80"'),
        ('{"minScore": true}', "must be a whole number, not true"),
        ('{"minScore": 101}', "must be at most 100, not 101"),
        ('{"exclude": "dist"}', '"exclude" must be a list, not "dist"'),
        ('{"exclude": ["!"]}', '"exclude[0]": "!" is not a valid pattern'),
        ('{"exclude": ["e2e\\\\legacy"]}', "use forward slashes"),
        ('{"rules": {},\n\n"rules": {}}', 'line 3: "rules" is given twice'),
        ('{"rules": {"SUP-001": "off"}}', "SUP-001 is always an error"),
        (
            '{"overrides": [{"files": ["a"], "rules": {"SUP-101": "info"}}]}',
            "SUP-101 is always an error",
        ),
        ('{"audit": {"override": {}}}', 'did you mean "overrides"?'),
        (
            '{"audit": {"overrides": {"19": {"score": 1, "reason": "a b c d e f g h i"}}}}',
            'unknown category "19"',
        ),
        (
            '{"audit": {"overrides": {"1": {"score": 1, "reason": "fine"}}}}',
            "the reason has 4 characters",
        ),
        ('{"audit": {"overrides": {"1": {"scor": 1}}}}', 'did you mean "score"?'),
        ('{"a\\nb\\u001b": 1}', r'unknown key "a\nb\x1b"'),
        ("[]", "the config must be an object, not a list"),
        (" // nothing\n", "the file is empty"),
        ("{\n'preset': 1}", "line 2: not valid JSON: expecting property name"),
        ("[" * 50_000, "nested too deeply"),
        (b"\xff\x00\x81", "not text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_config_is_one_line_that_names_the_cause(text, problem):
    with pytest.raises(ConfigError) as raised:
        load(text)
    assert problem in str(raised.value) and str(raised.value).isprintable()
    assert raised.value.line == (
        int(problem[5]) if problem.startswith("line") else raised.value.line
    )


def custom(**keys):
    return {"customRules": [{"id": "SHOP-001", "message": "No.", **keys}]}


@pytest.mark.parametrize(
    ("config", "word", "problem"),
    [
        ({"rules": {"playwright/no-networkidle": "off"}}, "idle", 'in suitewise it is "WAIT-003"'),
        ({"rules": {"no-networkidle": "off"}}, "idle", 'in suitewise it is "WAIT-003"'),
        ({"rules": {"playwright/no-networkidel": 0}}, "idel", 'mean "playwright/no-networkidle"'),
        ({"rules": {"playwright/no-hooks": 2}}, "hooks", 'a custom rule with "call"'),
        ({"rules": {"LOC-001": ["error", {}]}}, "LOC", "is a list; write"),
        ({"rules": {"LOC-001": {"severity": "info", "alow": []}}}, "alow", 'mean "allow"'),
        ({"rules": {"LOC-001": {"allow": ["a", 7]}}}, "7", 'allow[1]" must be a string'),
        ({"rules": {"WAIT-003": {"allow": []}}}, "allow", 'unknown key "allow"'),
        ({"rules": {"POL-114": {"max": -1}}}, "max", "must be at least 0"),
        ({"rules": {"POL-109": {"allowConditional": 1}}}, "allow", "must be true or false"),
        ({"rules": {"POL-104": {"allow": ["stepp"]}}}, "stepp", 'did you mean "step"'),
        ({"rules": {"POL-103": {"pattern": "(a"}}}, "(a", "not a valid pattern: unclosed group"),
        ({"rules": {"POL-103": {"forbid": {"test": "(?!a)"}}}}, "(?!", "look-around"),
        ({"rules": {"POL-103": {"forbid": {"it": "a"}}}}, '"it"', 'unknown key "it"'),
        ({"rules": {"SUP-001": {"severity": "off"}}}, "SUP", "always an error"),
        (custom(), "  {", 'it needs one of "call"'),
        (custom(call="a", role="b"), "role", "make a rule of each"),
        (custom(call="Page.getByTitel"), "call", 'did you mean "Page.getByTitle"'),
        (custom(call="page.getByTitle"), "call", 'did you mean "Page.getByTitle"'),
        (custom(call="test.slwo"), "call", 'did you mean "test.slow"'),
        (custom(call="a()"), "call", "is no name"),
        (custom(call="a", names=["b"]), "names", 'goes only with "import"'),
        (custom(selector="((a{999}){999}){999}"), "selector", "not a valid pattern"),
        (custom(title="(?:[ab]{1,100}){1,100}c"), "title", "with its repeats written out"),
        (custom(title="a{50}{ 50 }"), "title", "with its repeats written out"),
        (custom(role="a", id="shop1"), "shop1", "is no id"),
        (custom(role="a", id="WAIT-900"), "WAIT", "a family of suitewise's"),
        (custom(role="a", message="\x1b[2J"), "message", "control character"),
        (custom(role="a", files=["!"]), '"!"', "not a valid pattern"),
        (custom(role="a") | {"rules": {"SHOP-01": "off"}}, 'SHOP-01"', 'mean "SHOP-001"'),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_option_pattern_or_custom_rule_is_named_with_its_line(config, word, problem):
    text = json.dumps(config, indent=1)
    with pytest.raises(ConfigError) as raised:
        load(text)
    assert problem in str(raised.value) and str(raised.value).isprintable()
    assert word in text.split("\n")[raised.value.line - 1]


WORDS = st.sampled_from(
    [
        *FULL,
        *IDS,
        "files",
        "score",
        "extends",
        "customRules",
        "POL-103",
        "pattern",
        "allow",
        "severity",
        "reason",
        "3",
        "off",
        "[key]",
        "\ud800",
        "a/[",
        "[z-a]",
    ]
)
ANY_JSON = st.recursive(
    st.none() | st.floats() | st.integers() | WORDS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@given(
    st.binary()
    | st.text('{}[]",:/*\\ \na1')
    | st.dictionaries(WORDS, ANY_JSON, max_size=2).map(json.dumps)
)
def test_no_input_raises_anything_but_a_config_error(content):
    with suppress(ConfigError):
        assert load(content).path


def test_a_rule_id_on_the_command_line():
    assert known_rule(" wait-001", IDS) == "WAIT-001"
    with pytest.raises(SuitewiseError, match='did you mean "LOC-001"'):
        known_rule("LOC1", IDS)


def test_the_published_schema_is_current():
    script = REPOSITORY / "scripts/write_config_schema.py"
    done = subprocess.run([sys.executable, script, "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_published_schema_agrees_with_the_loader():
    schema = json.loads((REPOSITORY / "docs/suitewise.schema.json").read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    validator.validate(FULL)
    validator.validate({"rules": {rule.id: "error" for rule in RULES}})
    validator.validate(custom(call="a") | {"extends": "a.json", "rules": {"SHOP-001": "off"}})
    validator.validate({"rules": {"POL-103": {"pattern": "a", "forbid": {"test": "b"}}}})
    for bad in (
        custom(),
        {"rules": {"LOC-001": {"alow": []}}},
        {"rule": {}},
        {"rules": {"LOC-01": "off"}},
        {"rules": {"SUP-001": "off"}},
        {"minScore": 101},
    ):
        assert not validator.is_valid(bad)
