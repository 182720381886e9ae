"""Findings and the scorecard as text, JSON, SARIF and HTML, and the blocks that reports share."""
