"""What a value is, known by where it came from, across files."""
