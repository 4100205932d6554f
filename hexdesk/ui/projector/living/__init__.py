"""What makes the players' map live. Each part draws from a PlayersView and a time, nothing else."""
