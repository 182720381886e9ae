"""Which scripts are suite code, and which Playwright config stands over them."""
