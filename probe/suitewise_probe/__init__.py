"""`suitewise probe`: the only code of suitewise that runs a user's tests."""
