"""Page-object members, helpers and fixtures that no test reaches.

`model/reached.py` gives the least that a test runs. This needs the most, so it starts from all code
that is no such piece and follows every mention that could mean one.
"""
