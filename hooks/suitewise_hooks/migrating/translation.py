"""Works out the config that holds a team to what the plugin held it to."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from pydantic_core import SchemaValidator

from suitewise.config.eslint_plugin import COUNTERPARTS, LEFT_OUT, PREFIX, RECIPES
from suitewise.config.shape import CONFIG, LEVELS, rule_shape
from suitewise.custom.building import custom_rule
from suitewise.rule import CUSTOM, Rule
from suitewise_hooks.migrating.eslint_config import Entry, EslintConfig
from suitewise_hooks.migrating.options import Options, joined, our_options
from suitewise_hooks.migrating.recipes import custom_rules

# Each is a small part of its counterpart, which stays on without it.
_SMALL_PARTS = ("require-annotation-reason", "valid-expect-in-promise", "valid-test-tags")
# It has nothing to report without options.
_TAG_LIST = "POL-102"


class Translation:
    """`known` has our rules, and the custom ones that the project has already.

    `ours` has the ids that stand for each of the plugin's rules, and `lost` a line on each thing
    that has no place in `config`. `switched_off` are rules that run unless a config says no, and
    `raised` those that it makes errors, where the default reports them as less.
    """

    def __init__(self, eslint: EslintConfig, known: Mapping[str, Rule]) -> None:
        self.ours = {name.removeprefix(PREFIX): ids for name, ids in COUNTERPARTS.items()}
        self.lost: list[str] = []
        self._known = known
        self._levels: dict[str, str] = {}
        self._options: dict[str, Options] = {}
        self._helpers: list[str] = []
        self._custom: list[dict[str, Any]] = []
        for name, entry in sorted(eslint.rules.items()):
            if PREFIX + name in RECIPES:
                self._add_recipe(name, entry)
            elif name in self.ours:
                self._add_counterparts(name, entry)
            elif entry.level != "off":
                why = LEFT_OUT.get(PREFIX + name, "suitewise does not know this rule")
                self.lost.append(f"{name}: {why}")
        rules = {id: value for id in known if (value := self._entry(id))}
        self.switched_off = [id for id, value in rules.items() if value == "off"]
        self.raised = [
            id
            for id in rules
            if self._levels[id] == "error"
            and known[id].preset_severity("recommended") not in (None, "error")
        ]
        helpers = list(dict.fromkeys(self._helpers))
        config = {"rules": rules, "customRules": self._custom, "assertionHelpers": helpers}
        self.config: dict[str, Any] = {key: value for key, value in config.items() if value}

    def _entry(self, id: str) -> str | Options | None:
        """None where the default says the same. Only there do a rule's lesser forms stay lower."""
        level, options = self._levels.get(id), self._options.get(id)
        if level is None or (id == _TAG_LIST and not options):
            return None
        is_default = level == (self._known[id].preset_severity("recommended") or "off")
        if options:
            return options if is_default else {"severity": level, **options}
        return None if is_default else level

    def _add_counterparts(self, name: str, entry: Entry) -> None:
        if entry.level == "off" and name in _SMALL_PARTS:
            return
        for id in self.ours[name]:
            self._levels[id] = max(entry.level, self._levels.get(id, "off"), key=LEVELS.index)
        if entry.level == "off":
            return
        given = dict(entry.options) if isinstance(entry.options, dict) else {}
        helpers = given.pop("assertFunctionNames", [])
        self._helpers += map(str, helpers) if isinstance(helpers, list) else ()
        found, lost = our_options(name, given)
        self.lost += (f"{name}: its option {key} has no counterpart" for key in lost)
        id = self.ours[name][-1]
        validator = SchemaValidator(rule_shape(self._known[id]))
        for key, options in found.items():
            options = joined(self._options.get(id, {}), options)
            if validator.isinstance_python(options, strict=True):
                self._options[id] = options
            else:
                self.lost.append(f"{name}: its option {key} is not one that {id} can take")

    def _add_recipe(self, name: str, entry: Entry) -> None:
        ids = []
        try:
            made = list(custom_rules(name, entry.options)) if entry.level != "off" else []
        except (AttributeError, LookupError, TypeError):
            self.lost.append(f"{name}: its options are not as the plugin takes them")
            return
        for each in made:
            each = {"id": self._free_id(), **each, "severity": entry.level}
            try:
                valid = SchemaValidator(CONFIG).validate_python(
                    {"customRules": [each]}, strict=True
                )
                rule = custom_rule(valid["customRules"][0], "")
            except ValueError:
                self.lost.append(f"{name}: no custom rule can say {each[RECIPES[PREFIX + name]]}")
                continue
            same = (old for old in self._known.values() if old.dimension == CUSTOM)
            ids.append(next((old.id for old in same if old.title == rule.title), rule.id))
            self._custom += [each] if ids[-1] == rule.id else []
        self.ours[name] = (*ids, *self.ours.get(name, ()))

    def _free_id(self) -> str:
        taken = {*self._known, *(each["id"] for each in self._custom)}
        return next(id for number in count(1) if (id := f"TEAM-{number:03}") not in taken)
