"""What can be told of Playwright configs from their bytes, before any import is followed."""

import os

from suitewise.files.base import Files
from suitewise.patterns import pattern
from suitewise.syntax.suffixes import is_script
from suitewise.syntax.tokens import normalised

SPEC_NAME = pattern(r"[._-](?:spec|test)\.\w+$")
_CONFIG_WORD = pattern(r"(?:^|[._-])conf(?:ig)?[._-]")
_PLAYWRIGHT_WORD = pattern(r"(?:^|[._-])(?:playwright|pw)[._-]")
_DEFINES = pattern(
    rb"PlaywrightTestConfig|defineConfig[\w\s,}=]{0,200}(?:from|require\()\s*['\"]@?playwright[/'\"]"
)
# In normalised code: the option, or a constant for it, and the strings that its path is joined of.
_TSCONFIG = pattern(
    r'(?i)\btsconfig\w{0,20} [:=] (?:[\w$.]+ ){0,12}((?:"[^"]*" ){0,8}?"[^"]*\.json")'
)


def is_config(files: Files, path: str) -> bool:
    name = path.rpartition(os.sep)[2].lower()
    if "conf" not in name or not is_script(name) or not _CONFIG_WORD.search(name):
        return False
    if SPEC_NAME.search(name):
        return False
    return bool(_PLAYWRIGHT_WORD.search(name) or _DEFINES.search(files.data(path)))


def configs_in(files: Files, folder: str) -> list[str]:
    paths = (os.path.join(folder, name) for name in files.names(folder) if "conf" in name.lower())
    return [path for path in paths if is_config(files, path)]


def named_tsconfigs(files: Files, config: str) -> list[str]:
    """What its `tsconfig` option names. Evaluating the config would need the very answer."""
    text = files.text(config)
    found = _TSCONFIG.findall(normalised(text)) if "tsconfig" in text else []
    paths = ("/".join(parts[1:-1].split('" "')).removeprefix("${__dirname}") for parts in found)
    return [os.path.normpath(f"{os.path.dirname(config)}/{path}") for path in paths]
