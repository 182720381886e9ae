import pytest

from suitewise.reasons import reason_problem


@pytest.mark.parametrize(
    "reason",
    [
        "see ticket 4711",
        "виджет не даёт сигнала",
        "ウィジェットは準備完了の合図を出さないため",
        "第三方组件加载完成时没有任何可用的信号",
        "วิดเจ็ตไม่ส่งสัญญาณเมื่อพร้อม",
    ],
)
def test_substantive(reason):
    assert reason_problem(reason) is None


@pytest.mark.parametrize(
    ("reason", "problem"),
    [
        ("  ", "is missing"),
        ("see ticket 471", "has 14 characters: it needs at least 15"),
        ("x", "has 1 character and 1 different word"),
        ("unavoidable synchronisation", "has 2 different words: it needs at least 3"),
        ("flaky Flaky FLAKY, flaky!", "has 1 different word"),
        ("--- ... ??? !!! ___ 🙂", "has 0 different words"),
        ("a        b        c", "has 5 characters"),
        ("a b c" + "\u200b" * 20, "has 5 characters"),
        ("没有信号", "has 4 characters"),
        ("averylongwordindeed字", "has 1 different word"),
    ],
)
def test_what_is_missing_is_named(reason, problem):
    assert problem in reason_problem(reason)
