"""The HTTP server, its page, and deployment to KServe."""
