import re
import shutil
import subprocess
import tomllib

import pytest

from tests.e2e.editors import sample
from tests.e2e.editors.terminal import running
from tests.support.tools import require_program

LANGUAGES = sample.EDITORS / "helix/languages.toml"


@pytest.fixture
def configured(env, tmp_path):
    folder = tmp_path / "config/helix"
    folder.mkdir(parents=True)
    shutil.copy(LANGUAGES, folder)
    # Alone on PATH: a developer's TypeScript server would add its own findings and actions.
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/suitewise").symlink_to(shutil.which("suitewise"))
    return {**env, "XDG_CONFIG_HOME": str(folder.parent), "PATH": str(tmp_path / "bin")}


@pytest.fixture
def helix(suite, configured):
    with running([require_program("hx"), sample.SPEC_NAME], suite, configured) as terminal:
        terminal.wait_for("● 2")
        yield terminal


def choose_action(helix, title):
    helix.press("Space", "a")
    helix.wait_for("Suppress ")
    titles = re.findall(
        r"Suppress \S+ [a-z ]*reason|Add \S*await\S*|Apply all safe", helix.screen()
    )
    place = next(index for index, found in enumerate(titles) if title in found)
    helix.press(*["Down"] * place, "Enter")


def saved(helix, suite):
    helix.type(":write\r")
    helix.wait_for("written")
    return (suite / sample.SPEC_NAME).read_text()


def test_diagnostic_hover_and_suppression(helix, suite):
    helix.type("]d")
    helix.wait_for("WAIT-001")
    helix.press("Space", "k")
    helix.wait_for(sample.SLEEP_RULE.title)
    helix.press("Escape")
    helix.wait_until_gone(sample.SLEEP_RULE.title)

    choose_action(helix, "Suppress WAIT-001 with a reason")
    # Helix cannot ask for text: the directive is itself a finding until its reason is typed.
    helix.wait_for("● 3")
    helix.type(f"{sample.SLEEP_LINE}ggA{sample.REASON}")
    helix.wait_for("● 1")
    helix.press("Escape")
    helix.wait_for("NOR")
    assert saved(helix, suite) == sample.suppressed(sample.REASON)


def test_quick_fix(helix, suite):
    helix.type("]d]d")
    helix.wait_for("ASR-004")
    choose_action(helix, "await")
    helix.wait_for("● 1")
    assert saved(helix, suite) == sample.FIXED


@pytest.mark.parametrize("name", sample.OTHER_FILES)
def test_other_kinds_of_file(suite, configured, name):
    with running([require_program("hx"), name], suite, configured) as helix:
        helix.wait_for("● 1")
        helix.press("Space", "d")
        helix.wait_for(sample.OTHER_FILES[name][1])


def test_it_runs_beside_each_default_server(env, configured):
    def servers(language, env):
        command = [require_program("hx"), "--health", language]
        health = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=True)
        listed = re.sub(r"\x1b\[[\d;]*m", "", health.stdout).partition("debug adapter")[0]
        return re.findall(r"[✓✘] (\S+):", listed)

    assert servers("typescript", configured) == ["typescript-language-server", "suitewise"]
    for language in tomllib.loads(LANGUAGES.read_text())["language"]:
        name = language["name"]
        assert servers(name, configured) == [*servers(name, env), "suitewise"]
