"""Builds the scenario that the examples of the QLT rules vary."""

from suitewise.quality.formula import Grades

PATH = "tests/scenarios/cart/undo-removal.jsonl"
NOTE = "Undo restores a removed item; no other test undoes"


def scenario(note: str = NOTE, coverage: int = 4, score: object = None) -> str:
    score = Grades(4, coverage, 4, 3).score if score is None else score
    return (
        f'{{"scenario":"undo-removal","quality":{{"impact":4,"coverage":{coverage},'
        f'"criticality":4,"diagnostic":3,"score":{score},"note":"{note}"}}}}\n'
        '{"key":"ctrl+z"}\n'
        '{"expect":{"entry":"Blue mug"}}'
    )
