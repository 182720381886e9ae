"""Writes docs/suitewise.schema.json from the config's models and the rules.

Run it after changing either. With --check it changes nothing, and exits 1 if the file is stale.
"""

import argparse
import json
from pathlib import Path

from suitewise.config.schema import config_schema
from suitewise_rules import RULES

TARGET = Path(__file__).parents[1] / "docs" / "suitewise.schema.json"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    is_check = parser.parse_args().check
    text = json.dumps(config_schema(RULES), indent=2, ensure_ascii=False) + "\n"
    if not is_check:
        TARGET.write_text(text, encoding="utf-8", newline="\n")
    elif TARGET.read_text(encoding="utf-8") != text:
        raise SystemExit(f"{TARGET.name} is stale: run python scripts/{Path(__file__).name}")


if __name__ == "__main__":
    main()
