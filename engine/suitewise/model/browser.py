"""Finds the variables that a function takes from Node although it is sent to the browser."""

from collections.abc import Iterator

from suitewise import wordlists
from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.syntax.modules import specifier_of
from suitewise.syntax.nodes import Assign, Function, Member, Name, Node, This, Unary
from suitewise.syntax.scopes import Binding

_GIVING = pattern(
    rb"expose(?:Function|Binding)\(\s*.(\w+)|(?:window|globalThis|any\))\W{1,2}(\w+)\W{0,2}\s*=[^=]"
)


def names_left_in_node(file: SuiteFile, function: Function) -> Iterator[tuple[Node, str]]:
    """The first use of each. One that `typeof` asks about first is expected to be missing."""
    seen = set()
    for node in function.walk():
        if isinstance(node, Name) and node.binding and _stays_in_node(file, node.binding, function):
            name = node.name
            if isinstance(node.parent, Unary) and node.parent.operator == "typeof":
                seen.add(name)
        elif isinstance(node, This) and _is_outer_object(node, function):
            name = "this"
        else:
            continue
        if name not in seen:
            seen.add(name)
            yield node, name


def _is_outer_object(this: This, function: Function) -> bool:
    holder = this.holder
    is_method = holder is not None and holder.owner is not None and not function.contains(holder)
    return is_method and isinstance(this.parent, Member)


def _stays_in_node(file: SuiteFile, binding: Binding, function: Function) -> bool:
    if (
        function.contains(binding.node)
        or binding.value is function
        or binding.name in wordlists.BROWSER_GLOBALS
    ):
        return False
    # A name with no value is only there to tell TypeScript of one of the page's.
    has_value = binding.value or binding.writes or binding.kind in ("param", "import")
    if binding.function is None and file.api_calls("addScriptTag") and specifier_of(binding):
        return False
    if _is_made_in_browser(file, binding):
        return False
    places = file.shared(_given_to_page).get(binding.name.encode(), ())
    return bool(has_value) and all(function.start <= place < function.end for place in places)


def _is_made_in_browser(file: SuiteFile, binding: Binding) -> bool:
    """Assigning to a name that the page lacks makes it a global there, for later code to read."""

    def is_sent(node: Node) -> bool:
        return any(each.contains(node) and not each.contains(binding.node) for each in sent)

    sent = file.browser_functions
    reads = list(filter(is_sent, binding.reads))
    return bool(reads) and any(
        write.value is not None
        and is_sent(write.target)
        and not _needs_old_value(write.target)
        and not any(map(write.value.contains, reads))
        for write in binding.writes
    )


def _needs_old_value(target: Name) -> bool:
    return isinstance(target.parent, Assign) and target.parent.operator != "="


def _given_to_page(file: SuiteFile) -> dict[bytes, list[int]]:
    """Where each name is exposed to the page, or set on its `window`."""
    places: dict[bytes, list[int]] = {}
    for found in _GIVING.finditer(file.source.data):
        places.setdefault(found[1] or found[2], []).append(found.start())
    return places
