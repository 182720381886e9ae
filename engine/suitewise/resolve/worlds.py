"""Cucumber's world: the `this` of its steps and hooks."""

from suitewise.resolve.values import External, Value

_PACKAGES = ("@cucumber/cucumber", "cucumber")


def is_cucumber(value: Value) -> bool:
    return type(value) is External and value.package in _PACKAGES
