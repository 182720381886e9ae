"""Where to begin: the suite test by test, its score, and the code that no test needs."""
