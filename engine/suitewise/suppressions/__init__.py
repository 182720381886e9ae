"""Suppression directives: reading them, judging their reasons, writing them."""
