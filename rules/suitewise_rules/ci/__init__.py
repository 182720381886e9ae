"""CI: the Playwright config and the pipeline."""

from suitewise.rule import Rule
from suitewise_rules.ci.ignored_failure import ignored_failure
from suitewise_rules.ci.many_retries import many_retries
from suitewise_rules.ci.missing_config import missing_config
from suitewise_rules.ci.no_evidence import no_evidence
from suitewise_rules.ci.no_parallelism import no_parallelism
from suitewise_rules.ci.only_allowed import only_allowed
from suitewise_rules.ci.unpinned_image import unpinned_image

RULES: tuple[Rule, ...] = (
    no_evidence,
    many_retries,
    no_parallelism,
    unpinned_image,
    missing_config,
    only_allowed,
    ignored_failure,
)
