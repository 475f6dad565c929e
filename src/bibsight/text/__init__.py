"""Text as methods see it: tokens, sparse features and encoder vectors."""
