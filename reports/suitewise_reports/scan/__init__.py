"""The testing scan: what a repository's tests are, what they reference, and what they miss."""
