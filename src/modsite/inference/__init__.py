"""From users' sequences to result rows: `scan`, `predict`, and the table that both write."""
