"""What every game shares: fighters, dice, distances, tests and facts. It knows no game."""
