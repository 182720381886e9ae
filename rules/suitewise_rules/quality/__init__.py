"""QLT: well-formed `quality` fields."""
