"""Stored evidence from runs, and its way back to the steps that it is about."""
