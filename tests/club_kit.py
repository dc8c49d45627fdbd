"""A club with rules, a list and a weapon of its own."""

FENS = """# Agreed in the spring.
name = "Fenland League"
game = "mordheim"
leader_range = 9

[[effects]]
name = "Fen Born"
does = "modify"
on = ["fear"]
amount = 2

[gear]
eel-spear = { kind = "melee", strength = 2, rules = ["concussion"] }

[equipment]
fenmen = ["dagger", "Eel Spear", "light-armour"]

[factions]
eel-catchers = { name = "Eel Catchers", traits = ["Fen Born"], hates = ["Skaven"] }

[profiles]
reeve = { role = "leader", stats = [4, 4, 3, 3, 3, 1, 4, 1, 8], gear = ["eel-spear"], takes = ["fenmen"] }

[profiles.fenman]
name = "Warrior"
stats = { m = 4, ws = 2, bs = 3, s = 3, t = 3, i = 3, ld = 5 }
takes = ["fenmen"]
aliases = ["Wader"]
"""
EELS = "Warband Type,Eel Catchers\nName,Type\nOdo,Reeve\nWat,Wader\n"
