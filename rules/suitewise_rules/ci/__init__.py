"""CI: the Playwright config and the pipeline."""
