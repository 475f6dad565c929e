"""bibsight."""
