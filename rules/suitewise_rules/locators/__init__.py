"""LOC: finding elements as a user does."""
