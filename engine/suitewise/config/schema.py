"""The JSON Schema that editors complete and check the config with."""

from collections.abc import Iterable
from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import CoreSchema

from suitewise.config.shape import ALWAYS_ERRORS, CONFIG, CUSTOM_KINDS, LEVELS, rule_shape
from suitewise.rule import Rule

_LEVEL = {"$ref": "#/definitions/Level"}
_PLAIN = {"$ref": "#/definitions/Severity"}


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def config_schema(rules: Iterable[Rule]) -> dict[str, Any]:
    rules = list(rules)
    schema = _generated(CONFIG)
    keys = schema["properties"]
    for section in (keys, keys["overrides"]["items"]["properties"]):
        description = section["rules"]["description"]
        section["rules"] = {"description": description, "allOf": [{"$ref": "#/definitions/Rules"}]}
    keys["customRules"]["items"]["oneOf"] = [{"required": [kind]} for kind in CUSTOM_KINDS]
    families = "|".join(dict.fromkeys(rule.id.partition("-")[0] for rule in rules))
    plain = _generated(rule_shape(rules[0]._replace(options={})))
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "suitewise.config.json",
        "description": "Settings for suitewise. The nearest config above a file applies.",
        **schema,
        # VS Code reads these two, and then accepts what we accept.
        "allowComments": True,
        "allowTrailingCommas": True,
        "definitions": {
            "Level": {"enum": list(LEVELS)},
            "Severity": {"anyOf": [_LEVEL, plain]},
            "Rules": {
                "type": "object",
                "additionalProperties": False,
                "patternProperties": {f"^(?!(?:{families})-)[A-Z][A-Z0-9]*-[0-9]+$": _PLAIN},
                "properties": {rule.id: _rule_entry(rule) for rule in rules},
            },
        },
    }


def _generated(shape: CoreSchema) -> dict[str, Any]:
    return _Generator().generate(shape)


def _rule_entry(rule: Rule) -> dict[str, Any]:
    forms: list[Any] = [_LEVEL, _generated(rule_shape(rule))] if rule.options else [_PLAIN]
    if rule.id in ALWAYS_ERRORS:
        forms = [{"enum": ["error", {"severity": "error"}, {}]}]
    return {
        "description": f"{rule.title}. {rule.rationale}",
        "anyOf": forms,
        "default": rule.severity.value,
    }
