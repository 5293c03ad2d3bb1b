"""Who answers when the rules need a die or a decision. Compiled."""
