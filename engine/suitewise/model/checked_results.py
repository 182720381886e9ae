"""Whether the result of a call can make a test fail."""

from suitewise import wordlists
from suitewise.model.classified import ClassifiedScript
from suitewise.syntax.nodes import Assign, Block, Branch, Call, Function, Name, Node, Return


def is_checked(file: ClassifiedScript, value: Node, depth: int = 0) -> bool:
    """Whether a result goes on to a check, a branch or a caller, and not just to a log."""
    child = value
    for parent in value.ancestors():
        if isinstance(parent, Assign):
            names = (each for each in parent.target.walk() if isinstance(each, Name))
            reads = (read for name in names if name.binding for read in name.binding.reads)
            return depth < 3 and any(is_checked(file, read, depth + 1) for read in reads)
        if isinstance(parent, Call) and child is not parent.callee:
            if file.helper(parent) or wordlists.CHECKING.among(file.source.slice(parent.callee)):
                return True
        elif isinstance(parent, Return | Function | Block):
            return not isinstance(parent, Block)
        elif isinstance(parent, Branch) and child is parent.test:
            return True
        child = parent
    return False
