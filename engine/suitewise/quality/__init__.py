"""The `quality` field: its formula, its shape, where it stands and how it is written."""
