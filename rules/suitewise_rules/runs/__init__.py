"""Rules that show the stored evidence from runs."""
