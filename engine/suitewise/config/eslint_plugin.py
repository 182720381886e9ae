"""What takes the place of each rule of eslint-plugin-playwright."""

PREFIX = "playwright/"

_OURS = {
    "expect-expect": "ASR-001",
    "max-expects": "POL-114",
    "max-nested-describe": "POL-115",
    "missing-playwright-await": "ASR-004 WAIT-102",
    "no-action-timeout": "POL-107",
    "no-commented-out-tests": "HLT-103",
    "no-conditional-expect": "ASR-103 ASR-104",
    "no-conditional-in-test": "POL-111",
    "no-duplicate-hooks": "POL-120",
    "no-duplicate-slow": "POL-110",
    "no-element-handle": "LOC-004",
    "no-eval": "LOC-004",
    "no-export": "POL-123",
    "no-focused-test": "HLT-101",
    "no-force-option": "WAIT-103",
    "no-identical-title": "HLT-105",
    "no-magic-timeouts": "POL-106",
    "no-nested-step": "POL-116",
    "no-networkidle": "WAIT-003",
    "no-nth-methods": "LOC-002",
    "no-page-pause": "HLT-104",
    "no-raw-locators": "LOC-001",
    "no-skipped-test": "HLT-102",
    "no-slowed-test": "POL-109",
    "no-standalone-expect": "POL-122",
    "no-template-literal-title": "POL-104",
    "no-test-return-statement": "POL-112",
    "no-unnecessary-assertions": "ASR-101",
    "no-unsafe-references": "HLT-107",
    "no-unused-locators": "LOC-102",
    "no-useless-await": "WAIT-105",
    "no-useless-not": "POL-126",
    "no-wait-for-navigation": "WAIT-101",
    "no-wait-for-selector": "WAIT-101",
    "no-wait-for-timeout": "WAIT-001",
    "prefer-comparison-matcher": "ASR-105",
    "prefer-ending-with-an-expect": "POL-113",
    "prefer-equality-matcher": "ASR-105",
    "prefer-hooks-in-order": "POL-118",
    "prefer-hooks-on-top": "POL-119",
    "prefer-locator": "LOC-101",
    "prefer-lowercase-title": "POL-129",
    "prefer-native-locators": "LOC-001",
    "prefer-to-be": "POL-127",
    "prefer-to-contain": "ASR-105",
    "prefer-to-have-count": "ASR-106",
    "prefer-to-have-length": "POL-128",
    "prefer-web-first-assertions": "WAIT-002 ASR-106",
    "require-annotation-reason": "HLT-102",
    "require-hook": "POL-121",
    "require-soft-assertions": "POL-124",
    "require-tags": "POL-101",
    "require-to-pass-timeout": "POL-108",
    "require-to-throw-message": "POL-125",
    "require-top-level-describe": "POL-117",
    "valid-describe-callback": "HLT-106",
    "valid-expect": "ASR-102",
    "valid-expect-in-promise": "WAIT-102",
    "valid-test-tags": "HLT-106 POL-102",
    "valid-title": "POL-103",
}
# An eslint comment that names the plugin's rule, and gives a reason, suppresses these.
COUNTERPARTS = {PREFIX + name: tuple(ids.split()) for name, ids in _OURS.items()}
# The kind of custom rule that does the job. It goes before a counterpart.
RECIPES = {
    "playwright/no-get-by-title": "call",
    "playwright/no-hooks": "call",
    "playwright/no-restricted-locators": "call",
    "playwright/no-restricted-matchers": "matcher",
    "playwright/no-restricted-roles": "role",
    "playwright/prefer-native-locators": "selector",
    "playwright/prefer-strict-equal": "matcher",
}
LEFT_OUT = {"playwright/consistent-spacing-between-blocks": "layout is left to a formatter"}


def advice_on(name: str) -> str | None:
    """None for a name that is not the plugin's, with or without its prefix."""
    full = PREFIX + name.strip().lower().removeprefix(PREFIX)
    if kind := RECIPES.get(full):
        return f'write a custom rule with "{kind}", as `suitewise migrate` does'
    if ours := COUNTERPARTS.get(full):
        return "in suitewise it is " + " and ".join(f'"{id}"' for id in ours)
    return f"suitewise has none like it: {LEFT_OUT[full]}" if full in LEFT_OUT else None
