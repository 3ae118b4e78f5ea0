"""Checking and slicing what callers pass in, out of the way of the mathematics."""
