"""The player window and the GM's control of it. Only a PlayersView reaches its pixels."""
