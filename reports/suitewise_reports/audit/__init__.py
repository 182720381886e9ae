"""The 18-category audit of a suite, and the preflight checklist for a new test."""
