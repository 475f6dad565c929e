"""Fetches works from OpenAlex's API."""
