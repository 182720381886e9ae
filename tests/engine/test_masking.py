import pytest

from suitewise.masking import Mask


@pytest.mark.parametrize(
    "line",
    [
        'token: process.env.API_TOKEN ?? "",',
        "const key = process.env.SECRET_NAME || '';",
        "const hint = settings.passwordHint ?? ``;",
        'headers: { token: read("API_TOKEN") ?? "" },',
    ],
)
def test_an_empty_fallback_hides_nothing(line):
    assert Mask()(line) == line


def test_a_fallback_with_a_value_is_hidden():
    masked = Mask()('token: process.env.API_TOKEN ?? "f81d4fae7dec",')
    assert masked == 'token: process.env.API_TOKEN ?? "************",'
