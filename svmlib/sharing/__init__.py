"""For speed only: work that many SVCs have in common is done once. The answers are the same."""
