"""The rules that a config defines under `customRules`. They are data, and run no code."""
