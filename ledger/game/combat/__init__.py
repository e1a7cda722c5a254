"""Attacks and rounds."""
