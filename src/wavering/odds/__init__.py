"""Exact odds, found by running the rules down every branch of the dice."""
