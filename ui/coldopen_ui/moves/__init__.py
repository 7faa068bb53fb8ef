"""From offers to moves: the action bar, forms, the peek and the curtain."""
