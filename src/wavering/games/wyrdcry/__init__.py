"""Wyrdcry: the lists and the attack sequence that its editions share."""
