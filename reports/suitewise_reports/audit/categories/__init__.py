"""The 18 categories, one module each."""

from suitewise_reports.audit.categories import (
    accessibility,
    artifacts,
    assertions,
    coverage,
    data,
    design,
    financial,
    fixtures,
    health,
    network,
    parallelism,
    pipeline,
    platforms,
    projects,
    reliability,
    sessions,
    soft_assertions,
    visual,
)

_MODULES = (
    *(coverage, assertions, financial, design, data, reliability, platforms, health, pipeline),
    *(accessibility, network, sessions, fixtures, soft_assertions, parallelism, projects),
    *(visual, artifacts),
)
CATEGORIES = tuple(module.measure for module in _MODULES)
CORE = CATEGORIES[:10]
# The rules whose findings the audit counts, whatever the config says of them.
RULE_IDS = tuple(
    sorted({id for category in CATEGORIES for signal in category.signals for id in signal.rules})
)
