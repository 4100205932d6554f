"""Who is where and when: the list of parties, and their flags on the map."""
