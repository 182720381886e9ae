"""Counts work, so that a test of growth does not depend on the machine's speed."""

from cProfile import Profile


def calls_made(work):
    """Of Python's functions and of built-in ones."""
    with Profile() as profile:
        work()
    return sum(entry.callcount for entry in profile.getstats())


def assert_grows_in_step(prepare, size):
    """`prepare(size)` returns the work. Three times the size may cost a little over three times."""
    prepare(size // 10)()
    small, large = calls_made(prepare(size)), calls_made(prepare(3 * size))
    assert large < 3.5 * small
