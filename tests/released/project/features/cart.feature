Feature: Cart

  Scenario: Empty the cart
    When I empty the cart
    # suitewise-disable-next-line WAIT-001 -- a comment in a feature file
    And I wait 5 seconds
    Then the cart is empty
