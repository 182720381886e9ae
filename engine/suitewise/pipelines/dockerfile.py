"""Reads a Dockerfile. Each build stage is a job, and each instruction that runs is a step."""

import re
from collections.abc import Iterator

from suitewise.document import Comment
from suitewise.pipelines.images import image_at
from suitewise.pipelines.model import Contents, Image, Job, Step
from suitewise.pipelines.scripts import Scripts
from suitewise.pipelines.shell import heredoc_end, read_commands
from suitewise.source import Source, Span

_FROM = re.compile(rb"(?i)\s*+FROM(?:[\s\\]++--\S++)*+[\s\\]++(\S+)")
_RUN = re.compile(rb"(?i)\s*+(?:RUN|CMD|ENTRYPOINT)\s")
_HEREDOC = re.compile(rb"(?<!<)<<-?[\"']?([A-Za-z_]\w*)")


def read_dockerfile(source: Source, scripts: Scripts) -> Contents:
    comments: list[Comment] = []
    heredocs: list[Span] = []
    images: list[Image] = []
    stages: list[tuple[Span, list[Step]]] = []
    for start, text in _instructions(source, comments, heredocs):
        if base := _FROM.match(text):
            span = Span(start + base.start(1), start + base.end(1))
            images += filter(None, [image_at(source.data, *span)])
            stages.append((span, []))
        elif stages and (run := _RUN.match(text)):
            commands = read_commands(text[run.end() :], start + run.end())
            stages[-1][1].append(Step(scripts.marked(commands, "/")))
    jobs = [Job(span, tuple(steps)) for span, steps in stages]
    return Contents(images, jobs, comments, heredocs)


def _instructions(
    source: Source, comments: list[Comment], heredocs: list[Span]
) -> Iterator[tuple[int, bytes]]:
    """Each with its continuation lines. Comments among those are blanked, as Docker drops them."""
    data, starts = source.data, source.line_starts
    lines: list[bytes] = []
    first = resume = 0
    for start, stop in zip(starts, [*starts[1:], len(data)], strict=True):
        if start < resume:
            continue
        line = data[start:stop]
        text = line.strip()
        if text.startswith(b"#"):
            at = start + line.index(b"#")
            comments.append(Comment(at, at + len(text), text[1:].decode(), at + 1))
        if text.startswith(b"#") or not text:
            lines += [b" " * len(line)] if lines else []
            continue
        first = first if lines else start
        lines.append(line)
        if not text.endswith(b"\\"):
            instruction, lines = b"".join(lines), []
            if heredoc := _HEREDOC.search(instruction):
                resume = heredoc_end(data, heredoc[1], stop)
                heredocs.append(Span(first, resume))
            yield first, instruction
