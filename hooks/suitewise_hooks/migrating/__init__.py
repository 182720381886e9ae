"""Carries a setup of eslint-plugin-playwright over: its rules, their options and its comments."""
