"""Architectures (one a file), the bundle that stores a trained one, and the predictor."""
