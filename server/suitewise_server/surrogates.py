"""Makes a client's text encodable: JSON can carry half of a surrogate pair, and UTF-8 cannot."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def encodable(text: str) -> str:
    """U+FFFD takes each one's place, and is as wide however columns are counted."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
