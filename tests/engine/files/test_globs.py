import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from suitewise.files.globs import Globs, gitignore_spec, matches_test_glob

PATH = "/work/.cache/e2e/auth/login2.setup.ts"
MATCHING = [
    "*.setup.ts",
    "**/*.SETUP.ts",
    "auth/*.ts",
    "e2e/**",
    "work/**/*.ts",
    PATH,
    "*.{setup,teardown}.{js,ts}",
    "login{1..3}.*",
    "login+([0-9]).*",
    "**/*.@(spec|setup).?(c|m)[jt]s?(x)",
    "*.+(spec|setup).ts",
    "auth/!(logout*)",
]
OTHERS = ["setup.ts", "e2e/*.ts", "auth", "./auth/*.ts", "!*.spec.ts", "*.setup", "[", "@(", ""]


def test_a_test_glob_means_what_it_does_to_playwright():
    assert [one for one in MATCHING + OTHERS if matches_test_glob(one, PATH)] == MATCHING


@pytest.mark.parametrize(
    "pattern",
    ["*a" * 30 + "b", "+(+(a))b", "+(*)b", "{a,b}" * 40, "{1..99999999}", "@(" * 3000, "[z-a]\0"],
    ids=range(7),
)
def test_an_explosive_test_glob_matches_nothing(pattern):
    assert not matches_test_glob(pattern, "/" + "a" * 60)


@pytest.mark.parametrize("pattern", ["*a" * 30, "{a,b}" * 40])
def test_an_explosive_config_pattern_is_refused(pattern):
    with pytest.raises(ValueError):
        Globs([pattern])


@given(
    st.text("ab.*/-", min_size=1, max_size=7),
    st.from_regex(r"[ab.]{1,2}(/[ab.]{1,2}){0,2}", fullmatch=True),
)
def test_putting_off_the_library_changes_no_answer(pattern, path):
    assume(not pattern.startswith("./"))
    assert Globs([pattern]).match(path) == gitignore_spec([pattern]).match_file(path)
