"""Follows `extends` from a config to all that it builds on."""

import os

from suitewise.config.spelling import quoted
from suitewise.config.text import ConfigText
from suitewise.files.base import Files, ancestors

_DEEPEST = 32


def with_bases(path: str, files: Files) -> list[ConfigText]:
    """The config and those that it extends, weakest first. One reached twice counts where last."""
    done: dict[str, list[ConfigText]] = {}

    def visit(path: str, chain: tuple[str, ...]) -> list[ConfigText]:
        config, chain = ConfigText(path, files), (*chain, path)
        reals = [files.real(each) for each in chain]
        found: list[ConfigText] = []
        for index, given in enumerate(config.data.get("extends", ())):
            place = "extends", index
            base = _located(given, os.path.dirname(path), files)
            if base is None:
                raise config.failure(place, f'"extends": there is no file {quoted(given)}')
            real = files.real(base)
            if real in reals:
                cycle = (*chain[reals.index(real) :], base)
                names = (os.path.relpath(each, os.path.dirname(path)) for each in cycle)
                raise config.failure(place, f'"extends" makes a cycle: {" -> ".join(names)}')
            if len(chain) >= _DEEPEST:
                raise config.failure(place, f'"extends" goes more than {_DEEPEST} files deep')
            if real not in done:
                done[real] = visit(base, chain)
            found = [each for each in found if each not in done[real]] + done[real]
        return [*found, config]

    return visit(path, ())


def _located(given: str, folder: str, files: Files) -> str | None:
    """From the config's folder, or else in an installed package."""
    places = [folder]
    if not given.startswith("."):
        # pnpm keeps a package's own dependencies beside the folder that its link leads to.
        above = (*ancestors(folder), *ancestors(files.real(folder)))
        places += (os.path.join(each, "node_modules") for each in above)
    paths = (os.path.normpath(os.path.join(place, given)) for place in places)
    return next(filter(files.is_file, paths), None)
