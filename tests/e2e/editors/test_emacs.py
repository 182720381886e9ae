import subprocess

import pytest

from tests.e2e.editors import sample
from tests.e2e.editors.terminal import running
from tests.support.tools import missing, require_program

PACKAGE = sample.EDITORS / "emacs"
# In a fresh home, Emacs would compile its libraries in the background and pop up their warnings.
NO_NATIVE_COMPILING = "(setq native-comp-deferred-compilation nil native-comp-jit-compilation nil)"
# Emacs 28 has no TypeScript mode of its own.
SET_UP = """(progn
  (require 'suitewise)
  (suitewise-setup)
  (add-to-list 'auto-mode-alist '("\\\\.ts\\\\'" . js-mode))
  (add-hook 'js-mode-hook #'eglot-ensure))"""


@pytest.fixture
def command(env):
    command = [require_program("emacs"), "-q", "--eval", NO_NATIVE_COMPILING]
    command += ["-f", "package-initialize", "-L", PACKAGE]
    if batch(command, env, "(require 'eglot)").returncode:
        missing("Emacs has no eglot")
    return command


@pytest.fixture
def emacs(command, suite, env):
    with running(
        [*command, "-nw", "--no-splash", "--eval", SET_UP, sample.SPEC_NAME], suite, env
    ) as terminal:
        terminal.wait_for("[2 0")
        yield terminal


def batch(command, env, form):
    arguments = [command[0], "--batch", *command[1:], "--eval", form]
    return subprocess.run(arguments, env=env, capture_output=True, encoding="utf-8", timeout=120)


def call(emacs, name):
    emacs.press("M-x")
    emacs.type(f"{name}\r")


def choose_action(emacs, title):
    call(emacs, "eglot-code-actions")
    emacs.wait_for("Pick an action")
    # In this minibuffer a bare space completes a word.
    emacs.type(title.replace(" ", "\x11 ") + "\r")


def saved(emacs, suite):
    emacs.press("C-x", "C-s")
    return sample.eventually(
        (suite / sample.SPEC_NAME).read_text, lambda text: text not in ("", sample.SPEC)
    )


def test_diagnostic_and_suppression_with_a_typed_reason(emacs, suite):
    call(emacs, "flymake-goto-next-error")
    emacs.wait_for("suitewise [WAIT-001]")
    choose_action(emacs, "Suppress WAIT-001 with a reason")
    emacs.wait_for("Reason to suppress WAIT-001 here:")
    emacs.type(f"{sample.WEAK_REASON}\r")
    emacs.wait_for(f"3 different words.) Reason to suppress WAIT-001 here: {sample.WEAK_REASON}")
    emacs.type(f": {sample.REASON}\r")
    emacs.wait_for("[1 0")
    assert saved(emacs, suite) == sample.suppressed(f"{sample.WEAK_REASON}: {sample.REASON}")


def test_quick_fix(emacs, suite):
    call(emacs, "flymake-goto-next-error")
    call(emacs, "flymake-goto-next-error")
    emacs.wait_for("suitewise [ASR-004]")
    choose_action(emacs, "")
    emacs.wait_for("[1 0")
    assert saved(emacs, suite) == sample.FIXED


def test_a_missing_server_says_how_to_install_it(command, env):
    form = f"""(with-temp-buffer {SET_UP}
      (setq suitewise-command '("absent") buffer-file-name "/a.js" major-mode 'js-mode)
      (call-interactively #'eglot))"""
    assert "uv tool install" in batch(command, env, form).stderr


def test_the_package_compiles_without_a_warning(command, env, tmp_path):
    form = f"""(progn (require 'bytecomp)
      (setq byte-compile-error-on-warn t
            byte-compile-dest-file-function (lambda (_) "{tmp_path}/suitewise.elc"))
      (kill-emacs (if (byte-compile-file "{PACKAGE}/suitewise.el") 0 1)))"""
    done = batch(command, env, form)
    assert done.returncode == 0, done.stderr
