"""JavaScript and TypeScript as a small tree of our own, with every name bound."""
