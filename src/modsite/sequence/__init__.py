"""Sequences and their coordinates: the alphabet, FASTA, annotation and windows. NumPy alone.

Positions are 0-based and intervals half-open everywhere but in the output tables.
"""
