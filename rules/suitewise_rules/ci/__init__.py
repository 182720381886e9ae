"""CI: the Playwright config and the pipeline."""

from suitewise.rule import Rule
from suitewise_rules.ci.ignored_failure import ignored_failure
from suitewise_rules.ci.unpinned_image import unpinned_image

RULES: tuple[Rule, ...] = (unpinned_image, ignored_failure)
