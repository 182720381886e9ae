"""SUP: the record of which findings were set aside, and why."""
