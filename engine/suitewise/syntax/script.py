"""One parsed JavaScript or TypeScript file."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from operator import attrgetter

from tree_sitter import Node as Cst

from suitewise.document import Comment
from suitewise.patterns import pattern
from suitewise.source import Source, Spanned

# Importing these registers their lowerers.
from suitewise.syntax import expressions, functions, literals, statements  # noqa: F401
from suitewise.syntax.builder import Builder, Contents
from suitewise.syntax.modules import link_modules
from suitewise.syntax.nodes import Block, Call, Node
from suitewise.syntax.prototypes import link_prototypes
from suitewise.syntax.recovery import parse_leniently, touches
from suitewise.syntax.reparsing import Earlier, reparse

_COMMENT_OPENER = pattern(rb"/[/*]")


class Script:
    """A parsed file.

    Raises `Unreadable` for a file that is too slow to parse or nested too deeply. `outline` lacks
    what is inside the bodies that were put off; `contents` and `root` lower them.
    """

    def __init__(self, path: str, source: Source, earlier: Earlier | None = None) -> None:
        self.path = path
        self.source = source
        tree = reparse(source.data, path, earlier)
        self.parsed: Earlier | None = Earlier(source.data, tree)
        root, data, self.errors, apart = parse_leniently(tree.root_node, source.data, path)
        builder = Builder(data, apart)
        self._root = Block(0, len(data), builder.lower_all(root))
        builder.bind_names()
        self.outline = builder.contents
        self.bodies = builder.bodies
        self.bodies.lower_writers()
        link_modules(self.outline)
        if b".prototype" in source.data:
            link_prototypes(self.outline)
        self.comments = _comments(root, source.data)

    @cached_property
    def contents(self) -> Contents:
        self.bodies.lower_all()
        self.outline.put_in_order()
        return self.outline

    @property
    def root(self) -> Block:
        self.bodies.lower_all()
        return self._root

    @cached_property
    def calls_by_name(self) -> dict[str, list[Call]]:
        index: dict[str, list[Call]] = {}
        for call in self.contents.calls:
            index.setdefault(call.name, []).append(call)
        return index

    def outer_span(self, node: Node) -> Spanned:
        """An expression with the parentheses and casts around it."""
        return self.contents.wrappers.get(node, node)

    def has_error_in(self, span: Spanned) -> bool:
        return bool(self.errors) and touches(self.errors, span)

    def comment_starting_before(self, offset: int) -> Comment | None:
        index = bisect_left(self.comments, offset, key=attrgetter("start"))
        return self.comments[index - 1] if index else None

    def comment_before(self, offset: int) -> Comment | None:
        """The last comment that ends at or before `offset`."""
        index = bisect_right(self.comments, offset, key=attrgetter("end"))
        return self.comments[index - 1] if index else None


def _comments(root: Cst, data: bytes) -> list[Comment]:
    comments = []
    offset = 0
    while opener := _COMMENT_OPENER.search(data, offset):
        start = opener.start()
        token = root.descendant_for_byte_range(start, start + 1)
        offset = start + 1
        if token is None or token.child_count:
            continue
        offset = end = max(offset, token.end_byte)
        if token.type == "comment":
            body = data[start + 2 : end]
            if opener[0] == b"/*":
                body = body.removesuffix(b"*/")
            elif body.endswith(b"\r"):
                body, end = body[:-1], end - 1
            comments.append(Comment(start, end, body.decode(errors="replace"), start + 2))
    return comments
