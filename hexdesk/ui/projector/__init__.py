"""The player window. Of the campaign, only a PlayersView gets as far as its pixels."""
