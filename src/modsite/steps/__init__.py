"""The steps: each goes from settings and input folders to an output folder, written whole.

DVC and Kubeflow only call them. A module imports no more than its own step needs.
"""
