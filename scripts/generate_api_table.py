"""Writes the table of Playwright's API from the typings of an installed `@playwright/test`.

usage: python scripts/generate_api_table.py NODE_MODULES [--check]
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from suitewise.syntax.parsing import parse

TABLE = Path(__file__).parents[1] / "engine/suitewise/resolve/api_table.py"
TYPINGS = ("playwright-core/types/types.d.ts", "playwright/types/test.d.ts")
FIXTURE_INTERFACES = (
    "PlaywrightTestArgs",
    "PlaywrightTestOptions",
    "PlaywrightWorkerArgs",
    "PlaywrightWorkerOptions",
)
RETRYING = ("LocatorAssertions", "PageAssertions", "APIResponseAssertions")
NOT_OBJECTS = re.compile(r"Assertions$|Matcher|^TestType$|^Playwright|Config|Options$")
METHODS = ("method_signature",)
HEADER = '''"""Playwright's API, from the typings of @playwright/test {version}.

Written by scripts/generate_api_table.py: do not edit. A type is an interface's name, `data`, or
one of `Promise<T>`, `T[]` and `T?` (may be absent). A method's type is its result after `()`.
"""

# fmt: off
# ruff: noqa: E501
'''


def text(node: Node | None) -> str:
    return "" if node is None else node.text.decode()


class Typings:
    def __init__(self, node_modules: Path) -> None:
        self.bodies: dict[str, list[Node]] = {}
        self.bases: dict[str, list[str]] = {}
        self.constants: dict[str, Node] = {}
        for name in TYPINGS:
            # Without its comments the file is small enough to parse quickly.
            data = re.sub(rb"(?ms)^\s*/\*\*.*?\*/", b"", (node_modules / name).read_bytes())
            for statement in parse(data, name).root_node.named_children:
                self._add(statement.child_by_field_name("declaration") or statement)
        self.objects = [
            name
            for name in self.bodies
            if not NOT_OBJECTS.search(name)
            and any(m.type in METHODS for _, m in self.members(name))
        ]

    def _add(self, node: Node) -> None:
        if node.type == "interface_declaration":
            name = text(node.child_by_field_name("name"))
            self.bodies.setdefault(name, []).extend(node.child_by_field_name("body").named_children)
            for clause in node.named_children:
                if clause.type == "extends_type_clause":
                    self.bases[name] = [text(base).split("<")[0] for base in clause.named_children]
        elif node.type == "lexical_declaration":
            variable = node.named_children[0]
            self.constants[text(variable.child_by_field_name("name"))] = variable

    def members(self, interface: str) -> Iterator[tuple[str, Node]]:
        for base in self.bases.get(interface, ()):
            yield from self.members(base)
        for member in self.bodies.get(interface, ()):
            name = text(member.child_by_field_name("name"))
            if re.fullmatch(r"[\w$]+", name):
                yield name, member

    def methods(self) -> Iterator[tuple[str, str, Node, list[Node]]]:
        for owner in self.objects:
            for name, member in self.members(owner):
                if member.type in METHODS:
                    yield (
                        owner,
                        name,
                        member,
                        member.child_by_field_name("parameters").named_children,
                    )

    def type_of(self, written: str, owner: str = "") -> str:
        written = written.lstrip(": ").strip()
        if inner := re.fullmatch(r"(?s)Promise<(.*)>", written):
            return f"Promise<{self.type_of(inner[1], owner)}>"
        present = re.sub(r"^null\s*\|\s*|\s*\|\s*(null|undefined)$", "", written)
        if present != written:
            inner_type = self.type_of(present, owner)
            return inner_type if inner_type == "data" else f"{inner_type}?"
        if inner := re.fullmatch(r"(?s)Array<(.*)>|(.*)\[\]", written):
            return f"{self.type_of(inner[1] or inner[2], owner)}[]"
        name = re.sub(r"(?s)<.*", "", written)
        name = {
            "this": owner,
            "SmartHandle": "JSHandle",
            "ElementHandleForTag": "ElementHandle",
        }.get(name, name)
        return name if name in self.objects else "data"

    def member_type(self, owner: str, member: Node) -> str:
        if member.type in METHODS:
            return "()" + self.type_of(text(member.child_by_field_name("return_type")), owner)
        written = text(member.child_by_field_name("type"))
        if function := re.fullmatch(r"(?s): (?:<.*?>)?\(.*\) => (.*)", written):
            return "()" + self.type_of(function[1])
        return self.type_of(written, owner)

    def callback_types(self, parameters: list[Node]) -> tuple[str, ...]:
        for parameter in parameters:
            written = text(parameter.child_by_field_name("type"))
            if found := re.search(r"\((\w+: \w+(?:, \w+: \w+)*)\) =>", written):
                types = tuple(self.type_of(part.split(":")[1]) for part in found[1].split(","))
                if set(types) != {"data"}:
                    return types
        return ()


def tables(typings: Typings) -> dict[str, object]:
    members: dict[str, dict[str, str]] = {}
    for owner in typings.objects:
        known = members[owner] = {}
        for name, member in typings.members(owner):
            kind = typings.member_type(owner, member)
            # Overloads that disagree keep only what they share: whether they are promises.
            if known.setdefault(name, kind).rstrip("?>") != kind.rstrip("?>"):
                both = all(each.startswith("()Promise") for each in (known[name], kind))
                known[name] = "()Promise<data>" if both else known[name]
    events: dict[str, str] = {}
    callbacks: dict[str, tuple[str, ...]] = {}
    takes: dict[str, set[str]] = {"selector": set(), "browser": set(), "force": set()}
    for owner, name, _, parameters in typings.methods():
        names = [text(parameter.child_by_field_name("pattern")) for parameter in parameters]
        types = typings.callback_types(parameters)
        if names[:1] == ["event"]:
            event = text(parameters[0].child_by_field_name("type")).strip(":' \"")
            events.update({f"{owner}.{event}": types[0]} if types else {})
        elif types:
            callbacks[f"{owner}.{name}"] = types
        if names[:1] in (["selector"], ["selectorOrLocator"], ["source"]):
            takes["selector"].add(f"{owner}.{name}")
        if "pageFunction" in names or (name == "addInitScript" and names[0] == "script"):
            takes["browser"].add(name)
        if any(re.search(r"\bforce\?:", text(parameter)) for parameter in parameters):
            takes["force"].add(f"{owner}.{name}")
    exports = {
        name: typings.type_of(text(node.child_by_field_name("type")))
        for name, node in typings.constants.items()
    }

    def matchers(*interfaces: str) -> set[str]:
        return {name for each in interfaces for name, _ in typings.members(each)} - {"not"}

    return {
        "MEMBERS": members,
        "FIXTURES": {
            name: typings.member_type("", member)
            for interface in FIXTURE_INTERFACES
            for name, member in typings.members(interface)
        },
        "EXPORTS": {name: kind for name, kind in exports.items() if kind != "data"},
        "EVENTS": events,
        "CALLBACKS": callbacks,
        "TAKES_SELECTOR": takes["selector"],
        "TAKES_FORCE": takes["force"],
        "RUNS_IN_BROWSER": takes["browser"],
        "RETRYING_MATCHERS": matchers(*RETRYING) | {"toPass"},
        "PLAIN_MATCHERS": matchers("GenericAssertions", "SnapshotAssertions"),
    }


def render(name: str, table: object) -> str:
    if isinstance(table, set):
        return f"{name} = frozenset({json.dumps(sorted(table))})\n"
    assert isinstance(table, dict)
    rows = "".join(f"    {key!r}: {value!r},\n" for key, value in sorted(table.items()))
    annotation = ": dict[str, tuple[str, ...]]" if name == "CALLBACKS" else ""
    return f"{name}{annotation} = {{\n{rows}}}\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("node_modules", type=Path)
    parser.add_argument("--check", action="store_true", help="exit 1 if the table is out of date")
    args = parser.parse_args()
    version = json.loads((args.node_modules / "playwright/package.json").read_text())["version"]
    parts = [render(name, table) for name, table in tables(Typings(args.node_modules)).items()]
    content = "\n".join((HEADER.format(version=version), *parts))
    if args.check:
        return int(TABLE.read_text() != content)
    TABLE.write_text(content)
    return 0


if __name__ == "__main__":
    sys.exit(main())
