"""An open story: the one authority that checks, applies and saves every move."""
