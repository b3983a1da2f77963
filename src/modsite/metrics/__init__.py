"""Scores, their intervals, and the calibration that turns a score into a p-value. NumPy alone."""
