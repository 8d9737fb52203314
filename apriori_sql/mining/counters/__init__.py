"""Five ways to count candidates, and the choice among them."""
