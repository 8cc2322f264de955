"""Figures: the player's own modules make the shapes, and Matplotlib paints them."""
