import pytest

from suitewise.syntax.tokens import code_only, first_string, normalised, without_layout

# Each holds what would open a string or a comment, if it were code.
DECOYS = [
    "getByText(/Don't go/);",
    'const QUOTE = /["`]/g;',
    r"const CART = /\/cart\/*/;",
    "if (a) return /it's/.test(b);",
    "list.map((each) =>\n  /'/.test(each));",
    "mount(<p>Don't go</p>);",
    "const half = total / 2, third = (total) /3; // it's a / b",
]


@pytest.mark.parametrize("decoy", DECOYS)
@pytest.mark.parametrize("view", [normalised, without_layout])
def test_an_edit_below_a_decoy_is_seen(decoy, view):
    code = f"{decoy}\nawait page.goto('http://localhost/signup');"
    assert view(code) != view(code.replace("signup", "register"))
    assert view(code) == view(code.replace("await page", "await /* why */\n  page"))


@pytest.mark.parametrize("decoy", DECOYS)
def test_code_below_a_decoy_is_kept_and_its_strings_are_not(decoy):
    code = code_only(f"{decoy}\nawait page.fill('secret', `a ${{name}}`).waitFor(); // note")
    assert "".join(code.split()).endswith("awaitpage.fill(,name).waitFor();")


def test_a_space_in_a_regex_is_no_layout():
    assert without_layout("f(/a b/)") != without_layout("f(/ab/)")
    assert without_layout("a / b / c") == without_layout("a/b/c")


def test_the_first_string_ends_at_its_own_quote():
    assert first_string(r"""'doesn\'t "lose" it', 'next'""") == 'doesn\'t "lose" it'
