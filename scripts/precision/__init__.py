"""Measures how often suitewise is right and how much it finds, on checkouts of real suites."""
