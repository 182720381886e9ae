"""Findings and the scorecard in each format, and the blocks and renderers that reports share."""
