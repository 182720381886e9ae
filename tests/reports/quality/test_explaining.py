from suitewise.files.disk import Disk
from suitewise.quality.field import quality_fields
from suitewise.quality.scenario import ScenarioFile
from suitewise.source import Source
from suitewise_reports.quality.explaining import explain_field, inlay_label
from suitewise_reports.quality.levels import LEVELS
from tests.support.quality import scenario, value


def field(**changes):
    text = scenario(quality=value((5, 2, 4, 3), "[click](command:x)", **changes))
    return quality_fields(ScenarioFile("/a.jsonl", Source(text.encode()), None, Disk()))[0]


def test_each_level_and_the_arithmetic_are_explained():
    text = explain_field(field())
    for name, level in zip(LEVELS, (5, 2, 4, 3), strict=True):
        assert LEVELS[name][level - 1] in text
    assert "25/32 → 20" in text and "allows 25 at most" in text
    assert "command:" not in text


def test_the_formula_wins_over_a_wrong_score():
    assert inlay_label(field(score=9)) == "score 20"
    assert "The score is 9, but" in explain_field(field(score=9))


def test_without_four_values_there_is_no_score():
    assert inlay_label(field(impact="high")) is None
    assert "no score" in explain_field(field(impact="high"))
