"""TypeScript types, as far as they say what a value is."""

from collections.abc import Sequence

from tree_sitter import Node as Cst

from suitewise.syntax.scopes import Scope

_MAX_DEPTH = 40


class Annotation:
    """A type as it is written, before any name in it is looked up."""

    __slots__ = ()


OPAQUE, PRIMITIVE, ABSENT, THIS = Annotation(), Annotation(), Annotation(), Annotation()


class Named(Annotation):
    """A type's name: `a.B<C>`; with `specifier`, `import('…').B`; with `of_value`, `typeof a.b`."""

    __slots__ = ("path", "args", "scope", "specifier", "of_value")

    def __init__(self, path: Sequence[str], scope: Scope, specifier: str | None = None) -> None:
        self.path = path
        self.scope = scope
        self.specifier = specifier
        self.args: Sequence[Annotation] = ()
        self.of_value = False


class Structure(Annotation):
    """An object type or an interface. An index signature is the member with no name."""

    __slots__ = ("members",)

    def __init__(self, members: dict[str, Annotation]) -> None:
        self.members = members


class Compound(Annotation):
    """A type made of others: union, intersection, array, tuple, or function.

    The parts of a function or a constructor are its result and then its parameters.
    """

    __slots__ = ("form", "parts")

    def __init__(self, form: str, *parts: Annotation) -> None:
        self.form = form
        self.parts = parts


class Indexed(Annotation):
    """The type of a member: `Whole['key']`."""

    __slots__ = ("whole", "key")

    def __init__(self, whole: Annotation, key: str) -> None:
        self.whole = whole
        self.key = key


class TypeParameter(Annotation):
    """The `T` of `<T extends Constraint = Default>`."""

    __slots__ = ("constraint", "default")

    def __init__(self) -> None:
        self.constraint: Annotation | None = None
        self.default: Annotation | None = None


class Generic(Annotation):
    """The body of an alias or an interface that has type parameters."""

    __slots__ = ("params", "body")

    def __init__(self, params: Sequence[TypeParameter], body: Annotation) -> None:
        self.params = params
        self.body = body


def optional(annotation: Annotation) -> Annotation:
    return Compound("union", annotation, ABSENT)


class AnnotationReader:
    """Lowers tree-sitter's type nodes to annotations."""

    def __init__(self, data: bytes, scope: Scope) -> None:
        self._data = data
        self._scope = scope

    def read(self, cst: Cst | None, depth: int = 0) -> Annotation:
        if cst is None or depth > _MAX_DEPTH:
            return OPAQUE
        kind, depth = cst.type, depth + 1
        if kind in ("type_identifier", "identifier"):
            return Named((self._text(cst),), self._scope)
        if kind in ("predefined_type", "literal_type", "template_literal_type"):
            text = self._text(cst)
            if text in ("any", "unknown", "object"):
                return OPAQUE
            return ABSENT if text in ("null", "undefined", "void", "never") else PRIMITIVE
        if kind == "this_type":
            return THIS
        parts = [part for part in cst.named_children if not part.is_extra]
        if not parts:
            return Structure({}) if kind in ("object_type", "interface_body") else OPAQUE
        match kind:
            case (
                "type_annotation"
                | "parenthesized_type"
                | "readonly_type"
                | "constraint"
                | "default_type"
            ):
                return self.read(parts[0], depth)
            case "nested_type_identifier" | "member_expression":
                return self._dotted(cst)
            case "type_query":
                named = self._dotted(parts[0])
                named.of_value = True
                return named
            case "generic_type":
                named = self._dotted(parts[0])
                named.args = self.arguments(parts[-1], depth)
                return named
            case "union_type" | "intersection_type" | "array_type" | "tuple_type":
                form = kind.removesuffix("_type")
                return Compound(form, *[self.read(part, depth) for part in parts])
            case "function_type" | "constructor_type":
                return self.signature(cst, parts[-1], depth)
            case "conditional_type":
                return Compound("union", *[self.read(part, depth) for part in parts[-2:]])
            case "object_type" | "interface_body":
                return Structure(dict(self._member(part, depth) for part in parts))
            case "lookup_type":
                return Indexed(self.read(parts[0], depth), self._text(parts[-1]).strip("'\""))
        return OPAQUE

    def arguments(self, cst: Cst, depth: int = 0) -> list[Annotation]:
        return [self.read(part, depth) for part in cst.named_children if not part.is_extra]

    def signature(self, cst: Cst, result: Cst | None, depth: int = 0) -> Annotation:
        """The type of a function that has no body."""
        reader = self
        if cst.child_by_field_name("type_parameters"):
            reader = AnnotationReader(self._data, Scope(self._scope, self._scope.function))
            reader.declare_parameters(cst)
        listed = cst.child_by_field_name("parameters")
        types = [
            each.child_by_field_name("type")
            for each in (listed.named_children if listed else ())
            if (pattern := each.child_by_field_name("pattern")) and pattern.type != "this"
        ]
        return Compound("function", *[reader.read(part, depth) for part in (result, *types)])

    def declare_parameters(self, cst: Cst) -> Sequence[TypeParameter]:
        """Puts the type parameters of a declaration into the scope."""
        listed = cst.child_by_field_name("type_parameters")
        if listed is None:
            return ()
        declared = []
        for each in listed.named_children:
            if name := each.child_by_field_name("name"):
                parameter = TypeParameter()
                constraint, default = map(each.child_by_field_name, ("constraint", "value"))
                parameter.constraint = self.read(constraint) if constraint else None
                parameter.default = self.read(default) if default else None
                self._scope.types[self._text(name)] = [parameter]
                declared.append(parameter)
        return declared

    def _text(self, cst: Cst) -> str:
        return self._data[cst.start_byte : cst.end_byte].decode(errors="replace")

    def _dotted(self, cst: Cst) -> Named:
        # `typeof make<T>` is as good as `typeof make`.
        text = "".join(self._text(cst).partition("<")[0].split())
        if not text.startswith("import("):
            return Named(text.split("."), self._scope)
        specifier, _, rest = text.removeprefix("import(").partition(")")
        return Named(rest.split(".")[1:], self._scope, specifier.strip("'\""))

    def _member(self, cst: Cst, depth: int) -> tuple[str, Annotation]:
        name = cst.child_by_field_name("name")
        if cst.type == "index_signature":
            return "", optional(self.read(cst.child_by_field_name("type"), depth))
        if name is None:
            return "()", OPAQUE
        if cst.type == "method_signature":
            member = self.signature(cst, cst.child_by_field_name("return_type"), depth)
        else:
            member = self.read(cst.child_by_field_name("type"), depth)
        is_optional = self._data[name.end_byte : name.end_byte + 1] == b"?"
        return self._text(name).strip("'\""), optional(member) if is_optional else member
