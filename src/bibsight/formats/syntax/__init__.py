"""Syntaxes that sources share. Each cuts a file into records of tags and values."""
