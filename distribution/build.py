"""Builds suitewise for people with no Python: the program, its npm packages and the .vsix.

It needs uv, npm and a C compiler, and builds for the machine that it runs on.
docs/installing.md says more.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent
EXTENSION = REPOSITORY / "editors" / "vscode"
PYINSTALLER = "pyinstaller>=6.22,<7"
# A new mypyc is a new compiler, so it is taken on by choice.
COMPILER = ("mypy>=2.5,<2.6", "setuptools", "wheel")
# Where a check spends its time.
COMPILED = ("syntax/*.py", "resolve/*.py", "model/*.py", "masking.py")
SLOW_PYTHON = (
    "build: this Python was not built with --enable-optimizations, and the program takes it along."
    " For a quicker one, run the script with uv's, conda-forge's or python.org's."
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=REPOSITORY / "dist", help="default: dist/")
    parser.add_argument(
        "--launcher-only",
        action="store_true",
        help="pack only the npm package `suitewise`, for the platform packages in that folder",
    )
    parser.add_argument(
        "--plain", action="store_true", help="compile nothing: a quicker build, a slower program"
    )
    args = parser.parse_args()
    out = args.out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="suitewise-build-") as name:
        scratch = Path(name)
        wheel = build_wheel(scratch)
        version = wheel.name.split("-")[1]
        print(shutil.copy(wheel, out))
        if not args.launcher_only:
            platform = run("node", "-p", "process.platform + '-' + process.arch").strip()
            if not is_optimised(sysconfig.get_config_var("CONFIG_ARGS")):
                print(SLOW_PYTHON, file=sys.stderr)
            python = make_environment(wheel, scratch / "environment")
            program = build_program(python, scratch)
            if not args.plain:
                compiled = compile_engine(python, wheel, scratch / "compiled")
                print(pack_wheel(python, compiled, out))
                add_compiled(compiled, program)
            print(pack_platform(program, platform, version, scratch / "platform", out))
            print(pack_extension(program, platform, version, scratch / "extension", out))
        print(pack_launcher(version, scratch / "launcher", out))


def is_optimised(configure_arguments: str | None) -> bool:
    """Windows records none, and its releases are."""
    return configure_arguments is None or "--enable-optimizations" in configure_arguments


def build_wheel(scratch: Path) -> Path:
    run("uv", "build", "--wheel", "--out-dir", scratch / "wheel", REPOSITORY)
    return next((scratch / "wheel").glob("*.whl"))


def make_environment(wheel: Path, folder: Path) -> Path:
    """Returns the Python of one that has the wheel, and no development tool."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run("uv", "venv", "--python", sys.executable, folder)
    run("uv", "pip", "install", "--python", python, f"{wheel}[all]", PYINSTALLER)
    return python


def compile_engine(python: Path, wheel: Path, folder: Path) -> Path:
    """Returns the unpacked wheel, with a compiled module beside each source that has one."""
    run_compiler(python, "wheel", "unpack", "--dest", folder, wheel)
    (top,) = folder.iterdir()
    sources = [
        file.relative_to(top)
        for pattern in COMPILED
        for file in sorted((top / "suitewise").glob(pattern))
        # Compiled, a `cached_property` silently stops caching.
        if file.stem != "__init__" and "cached_property" not in file.read_text("utf-8")
    ]
    # At level 2, the C compiler takes four times as long.
    os.environ |= {"MYPYC_OPT_LEVEL": "1", "MYPYC_DEBUG_LEVEL": "0"}
    flags = ("--ignore-missing-imports", f"--cache-dir={os.devnull}")
    run_compiler(python, "mypyc", *flags, f"--python-executable={python}", *sources, cwd=top)
    shutil.rmtree(top / "build")
    return top


def pack_wheel(python: Path, compiled: Path, out: Path) -> Path:
    """It fits only this platform and this version of Python."""
    run_compiler(python, "wheel", "pack", "--dest-dir", compiled.parent, compiled)
    (untagged,) = compiled.parent.glob("*.whl")
    version = f"cp{sys.version_info.major}{sys.version_info.minor}"
    platform = re.sub("[-.]", "_", sysconfig.get_platform())
    tags = (f"--python-tag={version}", f"--abi-tag={version}", f"--platform-tag={platform}")
    name = run_compiler(python, "wheel", "tags", *tags, untagged).strip()
    return Path(shutil.copy(compiled.parent / name, out))


def run_compiler(python: Path, module: str, *arguments: str | Path, cwd: Path = HERE) -> str:
    uv = ("run", "--no-project", f"--python={python}", *(f"--with={each}" for each in COMPILER))
    return run("uv", *uv, "-m", module, *arguments, cwd=cwd)


def build_program(python: Path, scratch: Path) -> Path:
    run(python, "-m", "PyInstaller", HERE / "suitewise.spec", cwd=scratch)
    return scratch / "dist" / "suitewise"


def add_compiled(compiled: Path, program: Path) -> None:
    """Only afterwards, since PyInstaller cannot see what a compiled module imports."""
    for module in compiled.rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}"):
        shutil.copy(module, program / "_internal" / module.relative_to(compiled))


def pack_platform(program: Path, platform: str, version: str, folder: Path, out: Path) -> Path:
    # Links become copies here, since npm leaves links out.
    shutil.copytree(program, folder / "bin")
    system, processor = platform.split("-")
    manifest = {
        "name": f"@suitewise/{platform}",
        "version": version,
        "description": f"The suitewise program for {platform}.",
        "os": [system],
        "cpu": [processor],
        "preferUnplugged": True,
    }
    return npm_pack(manifest, folder, out)


def pack_launcher(version: str, folder: Path, out: Path) -> Path:
    """It depends on the files beside it. A version would be sought in a registry, where the names
    are not ours, and `npm ci` refuses a file that was missing when the lock was written.
    """
    suffix = f"-{version}.tgz"
    platforms = {
        file.name.removesuffix(suffix).replace("suitewise-", "@suitewise/"): f"file:{file.name}"
        for file in sorted(out.glob(f"suitewise-*{suffix}"))
    }
    if not platforms:
        sys.exit(f"build: {out} has no platform package of version {version}")
    (folder / "bin").mkdir(parents=True)
    shutil.copy(HERE / "npm" / "suitewise.cjs", folder / "bin")
    shutil.copy(REPOSITORY / "docs" / "suitewise.schema.json", folder)
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]
    manifest = {
        "name": "suitewise",
        "version": version,
        "description": project["description"],
        "bin": {"suitewise": "bin/suitewise.cjs"},
        "engines": {"node": ">=18"},
        "optionalDependencies": platforms,
    }
    return npm_pack(manifest, folder, out)


def npm_pack(manifest: dict[str, object], folder: Path, out: Path) -> Path:
    write_json(folder / "package.json", {**manifest, "private": True})
    return out / run("npm", "pack", "--pack-destination", out, cwd=folder).split()[-1]


def pack_extension(program: Path, platform: str, version: str, folder: Path, out: Path) -> Path:
    if not (EXTENSION / "node_modules").is_dir():
        run("npm", "ci", "--ignore-scripts", cwd=EXTENSION)
    run("npm", "run", "build", cwd=EXTENSION)
    shutil.copytree(EXTENSION / "dist", folder / "dist")
    shutil.copytree(program, folder / "program")
    shutil.copy(EXTENSION / "README.md", folder)
    manifest = json.loads((EXTENSION / "package.json").read_text("utf-8"))
    changes = {"version": version, "scripts": {}, "files": [*manifest["files"], "program"]}
    write_json(folder / "package.json", {**manifest, **changes})
    vsix = out / f"suitewise-{platform}-{version}.vsix"
    vsce = EXTENSION / "node_modules" / "@vscode" / "vsce" / "vsce"
    flags = ("--no-dependencies", "--allow-missing-repository", "--skip-license")
    run("node", vsce, "package", *flags, "--target", platform, "--out", vsix, cwd=folder)
    return vsix


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=2) + "\n", "utf-8", newline="\n")


def run(program: str | Path, *arguments: str | Path, cwd: Path = REPOSITORY) -> str:
    """Returns what the program printed. If it fails, shows that and ends the build."""
    found = shutil.which(program) or sys.exit(f"build: {program} is not on PATH")
    done = subprocess.run(
        [found, *arguments], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}build: {program} {arguments[0]} failed")
    return done.stdout


if __name__ == "__main__":
    main()
