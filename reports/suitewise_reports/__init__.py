"""Scorecard, quality ranking, audit, scan, and their renderers."""
