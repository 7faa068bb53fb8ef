"""The table: a canvas of sprites, and the view that draws and moves them."""
