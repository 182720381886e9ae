"""The JSON Schema that editors complete and check the config with."""

from collections.abc import Iterable
from typing import Any, get_args

from suitewise.config.model import ALWAYS_ERRORS, AUDIT_CATEGORIES, Config, Level
from suitewise.rule import Rule


def config_schema(rules: Iterable[Rule]) -> dict[str, Any]:
    schema = Config.model_json_schema(ref_template="#/definitions/{model}")
    definitions = schema.pop("$defs")
    for section in (schema, *definitions.values()):
        for field in section["properties"].values():
            field.pop("title", None)
            if "$ref" in field:
                field["allOf"] = [{"$ref": field.pop("$ref")}]
    for section in (schema, definitions["RuleOverride"]):
        description = section["properties"]["rules"]["description"]
        reference = {"$ref": "#/definitions/Rules"}
        section["properties"]["rules"] = {"description": description, "allOf": [reference]}
    definitions["Rules"] = {
        "type": "object",
        "additionalProperties": False,
        "properties": {rule.id: _rule_entry(rule) for rule in rules},
    }
    categories = {"enum": list(AUDIT_CATEGORIES)}
    definitions["Audit"]["properties"]["overrides"]["propertyNames"] = categories
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **schema,
        "title": "suitewise.config.json",
        # VS Code reads these two, and then accepts what we accept.
        "allowComments": True,
        "allowTrailingCommas": True,
        "definitions": definitions,
    }


def _rule_entry(rule: Rule) -> dict[str, Any]:
    return {
        "description": f"{rule.title}. {rule.rationale}",
        "enum": ["error"] if rule.id in ALWAYS_ERRORS else list(get_args(Level)),
        "default": rule.severity.value,
    }
