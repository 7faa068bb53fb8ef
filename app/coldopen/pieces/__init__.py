"""Cards, dice and the hands made of them."""
