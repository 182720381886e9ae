"""QLT: well-formed `quality` fields."""

from suitewise.rule import Rule
from suitewise_rules.quality.broken_note import broken_note
from suitewise_rules.quality.malformed_field import malformed_field
from suitewise_rules.quality.unbacked_duplicate import unbacked_duplicate
from suitewise_rules.quality.verdict_note import verdict_note
from suitewise_rules.quality.wrong_score import wrong_score

RULES: tuple[Rule, ...] = (
    malformed_field,
    wrong_score,
    broken_note,
    verdict_note,
    unbacked_duplicate,
)
