"""Which files of the repository a piece of code refers to, by each language's own rules."""
