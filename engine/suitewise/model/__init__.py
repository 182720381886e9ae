"""What a suite declares and does: its tests, their steps, and what rules ask about them."""
