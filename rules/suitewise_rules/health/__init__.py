"""HLT: leftovers and broken declarations."""
