"""ISO: tests that stand alone."""
