"""A manuscript to all four answers, from values that the library passes in."""
