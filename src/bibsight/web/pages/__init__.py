"""A router for each group of pages."""
