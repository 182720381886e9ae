"""The failures that are the user's to mend."""


class SuitewiseError(Exception):
    """An operational failure. Its text is one line that names the cause."""


class ConfigError(SuitewiseError):
    """A config file that cannot be used."""

    def __init__(self, path: str, problem: str, line: int = 1) -> None:
        super().__init__(path, problem, line)
        self.path = path
        self.problem = problem
        self.line = line

    def __str__(self) -> str:
        return f"{self.path}: {self.problem}"


class Unreadable(SuitewiseError):
    """A file that cannot be analysed. Its text is the reason listed under `skipped`."""
