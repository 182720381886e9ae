"""`suitewise.config.json`: finding it, validating it, and what it means for a file."""
