"""The parts of the tuned dual solver. `dual.solve` is the way in."""
