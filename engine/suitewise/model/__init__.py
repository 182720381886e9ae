"""A suite file as rules read it: tests, hooks, calls, assertions."""
