"""Stands in for the Arduino framework, of which the test needs nothing."""
