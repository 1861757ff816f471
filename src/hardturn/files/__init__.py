"""Scenario files, saves and the libraries on disk."""
