"""Agent Down: cards, and a dying agent's memories."""
