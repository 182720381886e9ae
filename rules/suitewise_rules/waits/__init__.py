"""WAIT: waiting for the right thing."""
