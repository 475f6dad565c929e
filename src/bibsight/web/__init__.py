"""The local web app, its JSON API, and the report that shares its templates."""
