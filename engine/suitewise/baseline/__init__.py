"""Tells the findings that a change introduces from those that were there before it."""
