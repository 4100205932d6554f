id: free
title: Free play
blurb: No dice and no supplies. Move the party, and the fog opens.

cost:
  miles: 6
  classes:
    - {name: easy, families: [open, water], hours: 2}
    - {name: slow, families: [forest, hills, desert, cold, waste], hours: 3}
    - {name: hard, families: [mountains, jungle, wetland], hours: 4}
  modifiers:
    - {only: [{the: Clock runs, at_most: 0}], changes: time, by: 0}

tracks:
  - {name: Clock runs, kind: setting}
  - {name: Fog radius, kind: setting, most: 20}

actions:
  - {word: explore, label: Explore, says: They explore the hex, key: X, then: [{do: search}]}
  - {word: night, label: Next day, says: The day ends, key: N, takes: the rest of the day}

radius: Fog radius
