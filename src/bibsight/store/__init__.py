"""A library's folder: source records and the papers merged from them in SQLite, and model files."""
