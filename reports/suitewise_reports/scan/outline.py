"""One walk of a syntax tree, which leaves what the scan needs in the same form for any language."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tree_sitter import Node

from suitewise.errors import Unreadable
from suitewise.source import Span

_DEEPEST = 2000
_BLANKS = bytes(byte if byte == 0x0A else 0x20 for byte in range(256))
_COMMENTS = ("comment", "line_comment", "block_comment", "html_comment", "documentation_comment")
_INTERPOLATIONS = ("interpolation", "template_substitution")
_MARK_NAME = re.compile(rb"[#@!\[\s]*+((?:[\w.]|::)*+)")
_ONLY_SPACE = re.compile(rb"\s*+")


class Syntax(NamedTuple):
    """The node types of one grammar. `declarations` lists those of each kind: function, type..."""

    load: Callable[[], object]
    strings: tuple[str, ...]
    declarations: Mapping[str, str]
    imports: tuple[str, ...]
    marks: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    # The node types that list a class's bases.
    bases: tuple[str, ...] = ()


class Mark(NamedTuple):
    """An annotation, attribute or decorator. `name` is its last word."""

    name: str
    arguments: str
    start: int
    end: int
    name_start: int


class Declaration:
    __slots__ = ("node", "kind", "name", "name_start", "parent", "marks", "bases")

    def __init__(self, node: Node, kind: str, parent: "Declaration | None", data: bytes) -> None:
        name = _name_node(node)
        self.node = node
        self.kind = kind
        written = data[name.start_byte : name.end_byte] if name else b""
        self.name = written.decode(errors="replace").strip("`#")
        self.name_start = (name or node).start_byte
        self.parent = parent
        self.marks: list[Mark] = []
        self.bases: list[str] = []

    @property
    def span(self) -> Span:
        """With its marks."""
        return Span(min([self.node.start_byte, *(m.start for m in self.marks)]), self.node.end_byte)

    def is_marked(self, *names: str) -> bool:
        return any(mark.name in names for mark in self.marks)

    def ancestors(self) -> Iterator["Declaration"]:
        parent = self.parent
        while parent:
            yield parent
            parent = parent.parent


class Outline:
    """The declarations, marks, strings and comments of one file, in any language.

    `code` is the source, offset for offset, with comments blank and strings emptied.
    """

    def __init__(self, data: bytes, root: Node, syntax: Syntax) -> None:
        self.data = data
        self.root = root
        self.code = bytearray(data)
        self.declarations: list[Declaration] = []
        self.marks: list[Mark] = []
        self.strings: list[Span] = []
        self.comments: list[Span] = []
        self._nodes: defaultdict[str, list[Node]] = defaultdict(list)
        self._loose_marks: list[Mark] = []
        self.test_macros: dict[str, bytes | None] = {}
        self._walk(syntax)
        for owner in self.declared("type"):
            owner.bases = self._bases(owner.node, syntax)

    def nodes(self, *types: str) -> list[Node]:
        """Only the types that the syntax lists under `imports` or `others`."""
        return [node for node_type in types for node in self._nodes[node_type]]

    def declared(self, kind: str) -> list[Declaration]:
        return [declaration for declaration in self.declarations if declaration.kind == kind]

    def text(self, node: Node | None) -> str:
        # Node.text would copy the rest of the file each time, as it was parsed from a callback.
        return self.data[node.start_byte : node.end_byte].decode(errors="replace") if node else ""

    def field(self, node: Node, name: str) -> str:
        return self.text(node.child_by_field_name(name))

    def code_between(self, start: int, end: int) -> str:
        return self.code[start:end].decode(errors="replace")

    def modifiers(self, declaration: Declaration) -> list[str]:
        """The words before a declaration's name."""
        return self.code_between(declaration.node.start_byte, declaration.name_start).split()

    def blank(self, start: int, end: int) -> None:
        self.code[start:end] = self.code[start:end].translate(_BLANKS)

    def _bases(self, node: Node, syntax: Syntax) -> list[str]:
        clauses = [n for n in node.named_children if n.type in syntax.bases]
        clauses += node.children_by_field_name("trait")
        listed = ",".join(self.code_between(n.start_byte, n.end_byte)[:400] for n in clauses)
        listed = re.sub(r"(?<=\w)(<[^<>]*>|\[[^\[\]]*\]|\(.*)", "", listed, flags=re.DOTALL)
        return re.findall(r"\b(?!extends\b|implements\b|with\b)(\w[\w.]*+)(?!=)", listed)

    def _walk(self, syntax: Syntax) -> None:
        kept = {*syntax.imports, *syntax.others}
        kinds = {t: kind for kind, types in syntax.declarations.items() for t in types.split()}
        notable = {*kept, *_COMMENTS, *syntax.strings, *syntax.marks, *kinds}
        # Each level holds the siblings still to visit and the declaration that they are in.
        levels: list[tuple[Iterator[Node], Declaration | None]] = [(iter([self.root]), None)]
        while levels:
            siblings, parent = levels[-1]
            for node in siblings:
                inside, children = parent, node.named_children
                if (node_type := node.type) in notable:
                    if node_type in kept:
                        self._nodes[node_type].append(node)
                    if node_type in _COMMENTS:
                        self.comments.append(Span(node.start_byte, node.end_byte))
                        self.blank(node.start_byte, node.end_byte)
                        continue
                    if node_type in syntax.strings:
                        children = self._empty_string(node, children)
                    elif node_type in syntax.marks:
                        self._add_mark(node, parent)
                    elif node_type in kinds:
                        inside = self._declare(node, kinds[node_type], parent)
                if children:
                    levels.append((iter(children), inside))
                    if len(levels) > _DEEPEST:
                        raise Unreadable(f"nested more than {_DEEPEST:,} deep")
                    break
            else:
                levels.pop()

    def _empty_string(self, node: Node, children: list[Node]) -> list[Node]:
        """Leaves two quotes, and returns the interpolations, which are code."""
        start, end = node.start_byte, node.end_byte
        holes = [child for child in children if child.type in _INTERPOLATIONS]
        done = start
        for hole in holes:
            self.blank(done, hole.start_byte)
            done = hole.end_byte
        self.blank(done, end)
        if end > start and node.type != "jsx_text":
            self.code[start] = self.code[end - 1] = ord('"')
            self.strings.append(Span(start, end))
        return holes

    def _add_mark(self, node: Node, parent: Declaration | None) -> None:
        found = _MARK_NAME.match(self.data, node.start_byte, node.end_byte)
        assert found
        name = re.split(r"[.:]", found[1].decode())[-1].removesuffix("Attribute")
        arguments = self.data[found.end() : node.end_byte].decode(errors="replace")
        mark = Mark(name, arguments, node.start_byte, node.end_byte, found.start(1))
        self.marks.append(mark)
        is_inside = parent is not None and mark.start < parent.name_start
        (parent.marks if parent and is_inside else self._loose_marks).append(mark)

    def _declare(self, node: Node, kind: str, parent: Declaration | None) -> Declaration:
        declaration = Declaration(node, kind, parent, self.data)
        # Rust and Python put marks before the declaration's node instead of inside it.
        start = node.start_byte
        for mark in reversed(self._loose_marks):
            if mark.end > start or not _ONLY_SPACE.fullmatch(self.code, mark.end, start):
                break
            declaration.marks.append(mark)
            start = mark.start
        self._loose_marks.clear()
        self.declarations.append(declaration)
        return declaration


def child(node: Node, *types: str) -> Node | None:
    return next((found for found in node.named_children if found.type in types), None)


def nodes_around(outline: Outline, offset: int) -> Iterator[Node]:
    """From the innermost outwards. The bound keeps the climb from being quadratic."""
    node = outline.root.named_descendant_for_byte_range(offset, offset + 1)
    for _ in range(40):
        if node:
            yield node
            node = node.parent


def _name_node(node: Node) -> Node | None:
    if node.type == "impl_item" and (owner := node.child_by_field_name("type")):
        return owner.child_by_field_name("type") or owner
    named = node.child_by_field_name("name") or node.child_by_field_name("pattern")
    return named or child(child(node, "variable_declaration") or node, "identifier")
