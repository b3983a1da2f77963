"""The one training loop, cross-validation on top of it, and the search on top of that."""
