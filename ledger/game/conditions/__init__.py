"""Conditions and hazards."""
