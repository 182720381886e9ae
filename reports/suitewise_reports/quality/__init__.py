"""The `quality` rubric at work: explaining, ranking, comparing and gathering evidence."""
