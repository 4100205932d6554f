"""Serves the players' page over the local network, from a process of its own.

Painting for twenty phones then takes nothing from the window, and the campaign is not even in the
memory of the process that listens.
"""

# With this first argument, a frozen build runs `host.main` in place of hexdesk.
HOST_FLAG = "--serve-phones"
LOOPBACK = "127.0.0.1"
