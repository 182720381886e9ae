"""What the audit reads: tests, what they do, runner configs and pipelines."""
