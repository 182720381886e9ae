"""Colour for the outputs that cannot afford to import rich."""

from suitewise.findings import Severity

BOLD, DIM, RED, GREEN, BLUE, CYAN = "1", "2", "31", "32", "1;34", "1;36"
SEVERITY_STYLES = {Severity.ERROR: "1;31", Severity.WARNING: "1;33", Severity.INFO: CYAN}


def painted(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour and style and text else text
