"""The companion's screens: one ASGI app, run by a server or inside the phone's browser."""
