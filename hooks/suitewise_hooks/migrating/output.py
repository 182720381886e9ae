"""Says what a migration did or would do, and what is left to a person."""

from collections import Counter
from collections.abc import Iterable, Iterator

from suitewise.findings import Severity
from suitewise_hooks.migrating.comments import DROPPABLE, REWRITTEN, Fate
from suitewise_hooks.migrating.merging import new_text
from suitewise_hooks.migrating.plan import Plan
from suitewise_reports.output.plain import counted, printable, relative_path


def migration_text(plan: Plan, folder: str, is_written: bool) -> Iterator[str]:
    config = printable(relative_path(plan.config_path, folder))
    if plan.added:
        yield f"{'Wrote' if is_written else 'Would write'} to {config}:"
        yield "\n".join(map(printable, new_text(plan.added).splitlines()))
    else:
        yield f"There is nothing to add to {config}."
    yield from _changed_comments(plan, is_written)
    yield from _listed("Not carried over:", plan.translation.lost)
    for fate in (fate for fate in Fate if fate not in REWRITTEN):
        places = (
            f"{relative_path(path, folder)}:{each.line}  {each.name}"
            for path, outcomes in plan.outcomes.items()
            for each in outcomes
            if each.fate is fate
        )
        yield from _listed(f"Comments left as they are, since {fate.value}:", places)
    others = (relative_path(path, folder) for path in plan.other_configs)
    yield from _listed(
        f'These hold in their folders, and need "extends" to reach {config}:', others
    )
    yield "\n".join(_closing(plan, is_written))


def _changed_comments(plan: Plan, is_written: bool) -> Iterator[str]:
    fates = Counter(each.fate for outcomes in plan.outcomes.values() for each in outcomes)
    turned, removed = ("Turned", "Removed") if is_written else ("Would turn", "Would remove")
    lines = []
    if count := fates[Fate.CONVERTED]:
        lines.append(f"{turned} {counted(count, 'eslint comment')} into suitewise's.")
    if count := fates[Fate.DROPPED]:
        what = counted(count, "eslint comment")
        lines.append(f"{removed} {what} where suitewise reports nothing. Any reason stays.")
    if count := fates[Fate.GIVEN_UP]:
        what = counted(count, "eslint comment")
        lines.append(f"{removed} {what} that cannot be carried over. No finding stays hidden.")
    yield from ["\n".join(lines)] if lines else ()


def _listed(heading: str, lines: Iterable[str]) -> Iterator[str]:
    if shown := [f"  {printable(line)}" for line in lines]:
        yield "\n".join((heading, *shown))


def _closing(plan: Plan, is_written: bool) -> Iterator[str]:
    yield "ESLint prints one file's config. Put what differs for others under `overrides`."
    if off := [id for id in plan.translation.switched_off if id in plan.added.get("rules", ())]:
        yield f"Off as in ESLint, though ours follow helpers and may suit you: {', '.join(off)}."
    severities = Counter(each.severity for each in plan.report.findings)
    errors = counted(severities[Severity.ERROR], "error")
    warnings = counted(severities[Severity.WARNING], "warning")
    verb = "finds" if is_written else "would find"
    yield f"`suitewise check` {verb} {errors} and {warnings}. The hook blocks only new ones."
    by_rule = Counter(
        each.rule_id for each in plan.report.findings if each.severity is Severity.ERROR
    )
    if by_rule:
        yield f"Errors by rule: {', '.join(f'{id} {n:,}' for id, n in by_rule.most_common())}."
    added = plan.added.get("rules", ())
    if raised := [id for id in plan.translation.raised if id in added and by_rule[id]]:
        names = ", ".join(raised)
        yield f"Errors as in ESLint, though ours see more and are milder by default: {names}."
    if any(each.fate in DROPPABLE for outcomes in plan.outcomes.values() for each in outcomes):
        yield "Without the plugin, ESLint refuses comments for it. --drop-comments removes them."
    if is_written:
        yield "Then take the plugin out of ESLint's config, or each fault is reported twice."
    else:
        yield "No file was changed. To do so, add --write."
