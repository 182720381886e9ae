"""Finds the Playwright runs whose failure leaves a job green."""

from collections.abc import Iterator

from suitewise.pipelines.model import Command, Job, Tolerance


def ignored_runs(job: Job) -> Iterator[tuple[Command, Tolerance]]:
    """From the last command up, so that what comes later is known."""
    fails_later = False
    repeated: set[tuple[str, ...]] = set()
    for step in reversed(job.steps):
        for command in reversed(step.commands):
            tolerance = command.tolerance or step.tolerance
            if command.runs_playwright and not job.is_checked:
                is_checked = fails_later or step.is_checked or command.words in repeated
                if tolerance and not is_checked:
                    yield command, tolerance
                elif job.tolerance:
                    yield command, job.tolerance
            if not tolerance:
                fails_later |= _can_fail_for_the_tests(command)
                repeated.add(command.words)
        fails_later |= step.judges_results and not step.tolerance


def _can_fail_for_the_tests(command: Command) -> bool:
    """A second attempt, or a deliberate failure."""
    if command.runs_playwright:
        return "--last-failed" in command.words
    return command.words[0] == "exit" and command.words[1:] != ("0",)
