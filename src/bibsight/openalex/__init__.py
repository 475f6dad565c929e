"""Fetches works from OpenAlex's API: the only part of bibsight that sends anything anywhere."""
