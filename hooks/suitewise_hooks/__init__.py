"""The command line and the commit hook."""
