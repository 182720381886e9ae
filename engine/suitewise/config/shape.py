"""The config file's shape, which validates it and from which its JSON Schema is made.

It is written for pydantic-core: importing pydantic's models would double the time of the hook.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic_core import CoreSchema
from pydantic_core import core_schema as core

from suitewise.config.settings import DEFAULT_EXCLUDE, PRESETS, BadSetting
from suitewise.config.spelling import quoted, unknown
from suitewise.config.text_patterns import Regex, Wildcards
from suitewise.files.globs import Globs
from suitewise.reasons import MIN_CHARACTERS, reason_problem
from suitewise.rule import TITLED, Option, Rule, key_of

# With these off, a comment could look like a recorded decision and be none.
ALWAYS_ERRORS = ("SUP-001", "SUP-101")
AUDIT_CATEGORIES = tuple(str(number) for number in range(1, 19))
SEVERITIES = ("info", "warning", "error")
LEVELS = ("off", *SEVERITIES)
CUSTOM_KINDS = ("call", "import", "matcher", "selector", "role", "title")
_CUSTOM_ID = "[A-Z][A-Z0-9]{0,19}-[0-9]{1,9}"

_after, _before = core.no_info_after_validator_function, core.no_info_before_validator_function


def _key(
    schema: CoreSchema, description: str, required: bool = False, **shown: Any
) -> core.TypedDictField:
    """`shown` is for the JSON Schema alone."""
    updates = {"description": description, **shown}
    return core.typed_dict_field(
        schema, required=required, metadata={"pydantic_js_updates": updates}
    )


def _section(keys: Mapping[str, core.TypedDictField]) -> CoreSchema:
    def known(given: object) -> object:
        for key in given if isinstance(given, dict) else ():
            if key not in keys:
                raise BadSetting(key, unknown("key", key, keys))
        return given

    return _before(known, core.typed_dict_schema(dict(keys), extra_behavior="forbid"))


def _or_short(schema: CoreSchema, short: CoreSchema, expand: Callable[[Any], Any]) -> CoreSchema:
    """For a value that may also be written in a short form, which `expand` writes out."""
    return _before(expand, schema, json_schema_input_schema=core.union_schema([short, schema]))


def _one_or_more(item: CoreSchema, least: int = 1) -> CoreSchema:
    listed = core.list_schema(item, min_length=least or None)
    return _or_short(listed, item, lambda given: [given] if isinstance(given, str) else given)


def _whole(least: int, most: int | None = None) -> CoreSchema:
    def whole(number: object) -> object:
        """JSON Schema takes 80.0 for an integer, so an editor does too."""
        return int(number) if isinstance(number, float) and number.is_integer() else number

    return _before(whole, core.int_schema(ge=least, le=most))


def _choice(choices: Sequence[str]) -> CoreSchema:
    return core.literal_schema(list(choices))


def _category(name: str) -> str:
    if name not in AUDIT_CATEGORIES:
        raise ValueError(f"unknown category {quoted(name)}; use a number from 1 to 18")
    return name


def _glob(pattern: str) -> str:
    if re.search(r"\w\\(?:\w|\*\*)", pattern):
        raise ValueError(f"{quoted(pattern)} would match nothing; use forward slashes")
    try:
        Globs([pattern])
    except ValueError:
        raise ValueError(f"{quoted(pattern)} is not a valid pattern") from None
    return pattern


def _reason(reason: str) -> str:
    if problem := reason_problem(reason):
        raise ValueError(problem[0].lower() + problem[1:-1])
    return reason


def _custom_id(id: str) -> str:
    if not re.fullmatch(_CUSTOM_ID, id):
        raise ValueError(f'{quoted(id)} is no id; write capitals and a number, as in "SHOP-001"')
    return id


def _shown(text: str) -> str:
    """It is printed to terminals as it is."""
    if re.search("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", text):
        raise ValueError("it holds a control character")
    if not text.strip():
        raise ValueError("it is empty")
    return text


# The bound makes pydantic-core refuse half of a surrogate pair, which could not be printed.
_TEXT = core.str_schema(min_length=0)
LEVEL = _choice(LEVELS)
_SHOWN = _after(_shown, _TEXT)
_GLOB = _after(_glob, core.str_schema())
_REGEX = _after(Regex, _SHOWN)
# Each entry is validated by `rule_shape`, once the custom rules of all the files are known.
_RULES = core.dict_schema()

_OVERRIDE = {
    "files": _key(core.list_schema(_GLOB, min_length=1), "Patterns, as in .gitignore.", True),
    "rules": _key(_RULES, "The severities and options in those files, by rule id.", True),
}
_CUSTOM_RULE = {
    "id": _key(_after(_custom_id, _TEXT), "Such as SHOP-001.", True, pattern=f"^{_CUSTOM_ID}$"),
    "message": _key(_SHOWN, "What is wrong, and what to write instead.", True),
    "severity": _key(_choice(SEVERITIES), "How its findings count.", default="warning"),
    "call": _key(
        _one_or_more(_SHOWN),
        "Reports calls of `Page.getByTitle`, `test.slow`, `LoginPage.submit` or a bare name.",
    ),
    "import": _key(_one_or_more(_SHOWN), "Reports imports of a package, or of `./a/file`."),
    "names": _key(_one_or_more(_SHOWN), "With `import`: only these exports."),
    "matcher": _key(_one_or_more(_SHOWN), "Reports assertions with `toBeTruthy` or `not.toBe`."),
    "selector": _key(_REGEX, "Reports selectors in which this regular expression is found."),
    "role": _key(_one_or_more(_SHOWN), "Reports locating by these ARIA roles."),
    "title": _key(_REGEX, "Reports titles in which this regular expression is found."),
    "of": _key(_one_or_more(_choice(TITLED)), "With `title`: whose.", default=list(TITLED[:2])),
    "files": _key(_one_or_more(_GLOB), "Only in these files: patterns, as in .gitignore."),
    "except": _key(_one_or_more(_GLOB, 0), "Not in these files."),
    "bad": _key(_SHOWN, "Code that breaks the rule, for `explain`."),
    "good": _key(_SHOWN, "Code that keeps it, for `explain` and the hover."),
}
_CATEGORY = {
    "score": _key(_whole(1, 5), "From 1 (worst) to 5.", True),
    "reason": _key(
        _after(_reason, core.str_schema()),
        "Why, in at least 15 characters and 3 different words. The report shows it.",
        True,
        minLength=MIN_CHARACTERS,
    ),
}
_AUDIT = {
    "overrides": _key(
        core.dict_schema(_after(_category, core.str_schema()), _section(_CATEGORY)),
        "Scores set by a person, in place of the measured ones, by category number.",
        propertyNames={"enum": list(AUDIT_CATEGORIES)},
    )
}
CONFIG = _section(
    {
        "$schema": _key(core.str_schema(), "Where this schema is."),
        "extends": _key(
            _one_or_more(_SHOWN, 0),
            "Configs to start from, relative to this one. A later one wins.",
        ),
        "preset": _key(
            _choice(PRESETS),
            "The rules and severities to start from. `qaiq` runs QAIQ's rules only.",
            default=PRESETS[0],
        ),
        "exclude": _key(
            core.list_schema(_GLOB),
            "Files and folders to leave out: patterns as in .gitignore, relative to this file. "
            "It replaces the default list; node_modules and .git are always left out.",
            default=list(DEFAULT_EXCLUDE),
        ),
        "include": _key(
            core.list_schema(_GLOB), "Patterns for files that are suite code whatever they import."
        ),
        "minScore": _key(
            core.nullable_schema(_whole(0, 100)), "`suitewise score` exits 1 under this score."
        ),
        "failOn": _key(
            _choice(SEVERITIES),
            "The lowest severity that fails `check` and blocks a commit.",
            default="error",
        ),
        "rules": _key(_RULES, "By rule id: a severity, `off`, or `severity` with options."),
        "overrides": _key(
            core.list_schema(_section(_OVERRIDE)),
            "Severities and options for some files. A later entry wins.",
        ),
        "customRules": _key(
            core.list_schema(_section(_CUSTOM_RULE)),
            f"The team's own rules. Each has one of: {', '.join(CUSTOM_KINDS)}.",
        ),
        "assertionHelpers": _key(
            core.list_schema(core.str_schema()), "Names of functions from packages that assert."
        ),
        "audit": _key(_section(_AUDIT), "Settings of `suitewise audit`."),
    }
)


def rule_shape(rule: Rule) -> CoreSchema:
    """Of an entry of `rules` that is an object."""
    keys = {"severity": _key(LEVEL, "It holds for every form of the rule.")}
    for name, option in rule.options.items():
        shown = {} if option.default is None else {"default": option.default}
        keys[key_of(name)] = _key(_option_shape(option), option.description, **shown)
    return _section(keys)


def _option_shape(option: Option) -> CoreSchema:
    match option.kind:
        case "flag":
            return core.bool_schema()
        case "limit":
            return core.nullable_schema(_whole(0))
        case "numbers":
            return core.list_schema(core.float_schema())
        case "names":
            return core.list_schema(_choice(option.choices) if option.choices else _SHOWN)
        case "wildcards":
            return _after(lambda all: Wildcards(all) if all else None, core.list_schema(_SHOWN))
        case "pattern":
            return core.nullable_schema(_REGEX)
    kinds = option.choices
    each = _section({kind: _key(_REGEX, f"For the title of a {kind}.") for kind in kinds})
    return core.nullable_schema(
        _or_short(each, _TEXT, lambda one: dict.fromkeys(kinds, one) if type(one) is str else one)
    )
