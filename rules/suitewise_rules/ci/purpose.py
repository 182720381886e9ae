"""What a config's name says about where it is used."""

import os
import re

from suitewise.model.config import ConfigFile


def is_base(config: ConfigFile) -> bool:
    """Others build on it, and may set what it leaves out."""
    return not _words(config).isdisjoint(("base", "shared", "common"))


def is_for_ci(config: ConfigFile) -> bool:
    return _words(config).isdisjoint(("local", "watch", "debug"))


def _words(config: ConfigFile) -> set[str]:
    return set(re.split(r"[._-]", os.path.basename(config.path).lower()))
