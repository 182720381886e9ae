"""Git as a source of files and of history."""
