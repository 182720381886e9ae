"""Chooses what the commit hook judges, and prints the result. `suitewise.baseline` judges."""
