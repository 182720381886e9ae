"""A team's policy. Each rule is off, and is not imported, until a config names it."""
