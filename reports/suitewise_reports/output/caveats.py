"""What every report says about its own limits."""

NOT_MEASURED = (
    "Risk coverage: whether the tests aim at what can really go wrong",
    "Oracle correctness: whether the assertions expect what the product is meant to do",
    "Test design: whether the cases that matter have a test at all",
    "Release judgment: whether the product should ship",
)
DISCLAIMER = (
    "suitewise reads how tests are written and never runs them. Few findings or a high score"
    " do not show that the product is well tested."
)
STANDING_QUESTION = (
    "Which failure of the product would hurt most, and which test would go red if it happened?"
)
