"""One thin Kubeflow component a step. Each runs alone in a container, so it imports for itself.

A `code` parameter is the hash of the step's code. It is not read: it keys Kubeflow's cache, which
knows nothing of what is in the image.
"""
