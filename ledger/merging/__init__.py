"""Joining two copies of one campaign that both have new entries."""
