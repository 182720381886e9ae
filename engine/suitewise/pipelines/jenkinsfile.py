"""Reads a Jenkinsfile from its strings and the words before them. Groovy is not evaluated."""

import re

from suitewise.document import Comment
from suitewise.pipelines.images import image_at, images_in, playwright_images
from suitewise.pipelines.model import Contents, Image, Job, Step, Tolerance
from suitewise.pipelines.scripts import Scripts
from suitewise.pipelines.shell import read_commands
from suitewise.source import Source, Span

_TOKEN = re.compile(
    rb"""//(?P<line>[^\r\n]*) | /\*(?P<block>.*?)(?:\*/|\Z)
    | (?P<long>'''|\"\"\") (?P<lines>(?:\\.|.)*?) (?:(?P=long)|\Z)
    | (?P<quote>['"]) (?P<text>(?:\\.|[^\n])*?) (?:(?P=quote)|$)
    | (?P<catch>\bcatchError\s*+\([^(){}]{0,300}\)\s*+\{) | (?P<brace>[{}]) | (?P<junit>\bjunit\b)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_CALLER = re.compile(rb"\b(sh|bat|powershell|pwsh|script|image|docker|stage|dir)[\s(:]*\Z")
_KEEPS_GREEN = re.compile(rb"""buildResult\s*:\s*(?:['"]SUCCESS['"]|null)""")
_LOOK_BEHIND = 40


def read_jenkinsfile(source: Source, scripts: Scripts) -> Contents:
    data = source.data
    comments: list[Comment] = []
    solid: list[Span] = []
    images: list[Image] = []
    stages: list[tuple[Span, list[Step]]] = [(Span(0, 0), [])]
    # For each open brace: the folder and the `catchError` that hold inside it.
    blocks: list[tuple[str, Tolerance | None]] = [("", None)]
    folder, publishes = "", False
    for token in _TOKEN.finditer(data):
        kind = token.lastgroup or ""
        start, end = token.span(kind)
        if kind in ("line", "block"):
            comments.append(Comment(*token.span(), token[kind].decode(), start))
            solid.append(Span(*token.span()))
        elif kind == "junit":
            publishes = True
        elif token[0] == b"}":
            if len(blocks) > 1:
                blocks.pop()
        elif kind in ("catch", "brace"):
            outer, tolerance = blocks[-1]
            if green := _KEEPS_GREEN.search(data, start, end):
                tolerance = Tolerance(*green.span(), "catchError")
            blocks.append((f"{outer}{folder}/"[:1000] if folder else outer, tolerance))
            folder = ""
        else:
            solid.append(Span(*token.span()))
            caller = _CALLER.search(data, max(0, token.start() - _LOOK_BEHIND), token.start())
            word = caller[1].decode() if caller else ""
            if word == "stage":
                stages.append((Span(start, end), []))
            elif word == "dir":
                folder = token[kind].decode()
            elif word in ("image", "docker"):
                images += filter(None, [image_at(data, start, end)])
            elif word:
                commands = scripts.marked(read_commands(token[kind], start), blocks[-1][0])
                images += images_in(data, commands)
                stages[-1][1].append(Step(commands, blocks[-1][1]))
            elif token[kind].startswith(b"mcr."):
                images += (image for image in playwright_images(data, start, end) if image.tag)
    # Published test results turn the build unstable, wherever the file publishes them.
    jobs = [
        Job(span, tuple(step._replace(is_checked=publishes) for step in steps))
        for span, steps in stages
        if span.start < span.end or steps
    ]
    return Contents(images, jobs, comments, solid)
