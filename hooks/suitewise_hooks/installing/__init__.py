"""Sets up the commit hook in a repository."""
