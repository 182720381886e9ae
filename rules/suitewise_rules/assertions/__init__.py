"""ASR: checks that can fail."""
