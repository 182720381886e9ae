"""What the commit hook judges, and what it says."""
