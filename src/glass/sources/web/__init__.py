"""Fetching from the web: allowed hosts, requests, and replies that come in pages."""
