"""Reads a pipeline or compose file that is written in YAML."""

from collections.abc import Iterator

from suitewise.pipelines.images import image_at, images_in, playwright_images
from suitewise.pipelines.model import Contents, Image
from suitewise.pipelines.scripts import Scripts
from suitewise.pipelines.systems import System
from suitewise.pipelines.yaml_jobs import JOB_READERS
from suitewise.pipelines.yaml_shell import ShellReader
from suitewise.pipelines.yaml_tree import Node, Tree
from suitewise.source import Source


def read_yaml(source: Source, system: System, scripts: Scripts) -> Contents:
    tree = Tree(source)
    shell = ShellReader(source.data, scripts)
    jobs = list(JOB_READERS[system](tree, shell))
    commands = {command for job in jobs for step in job.steps for command in step.commands}
    images = {*_images(tree, shell.scripts), *images_in(source.data, commands)}
    return Contents(sorted(images), jobs, list(tree.comments()), tree.scalars)


def _images(tree: Tree, scripts: set[Node]) -> Iterator[Image]:
    data = tree.source.data
    named = {value for node in tree.nodes for value in _image_values(node) if value.text}
    for scalar in tree.scalars:
        if scalar in named:
            if image := image_at(data, scalar.start, scalar.end):
                yield image
        elif scalar not in scripts and scalar.text.startswith("mcr.") and " " not in scalar.text:
            # A variable or a matrix entry. One without a tag may get it where it is used.
            yield from (one for one in playwright_images(data, scalar.start, scalar.end) if one.tag)


def _image_values(node: Node) -> Iterator[Node]:
    for key, (_, value) in node.pairs.items():
        # In compose, the image of a service that is built is the name to give it.
        if key in ("image", "container") and "build" not in node.pairs and "tag" not in node.pairs:
            yield value if "tag" in value.pairs else value["name"] or value
        elif key == "uses" and value.text.startswith("docker://"):
            yield value
