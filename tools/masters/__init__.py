"""Mines the master deals."""
