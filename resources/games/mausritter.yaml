id: mausritter
title: Mausritter
blurb: Mice on one-mile hexes, with four watches a day and weather to save against.
credit: >-
  This work is based on [Mausritter](https://mausritter.com), a product of Losing Games and Isaac
  Williams, and is licensed for use under the
  [Creative Commons Attribution 4.0 International (CC BY 4.0)](https://creativecommons.org/licenses/by/4.0/)
  licence.

clock:
  periods:
    - {name: morning, hours: 6}
    - {name: afternoon, hours: 6}
    - {name: evening, hours: 6}
    - {name: night, hours: 6, dark: true}

cost:
  classes:
    - {name: easy, families: [open, forest, jungle, desert, cold, waste, water], hours: 6}
    - {name: difficult, families: [hills, mountains, wetland], hours: 12}

weather: [{word: fair}, {word: poor}]

stocks:
  - name: Meals
    start: 7
    without: [{do: set, what: Hungry}]
    otherwise: [{do: set, what: Hungry, amount: 0}]

tracks:
  - {name: Strength, of: each character, kind: score, start: 9, most: 20}
  - {name: Exhausted, of: each character, thresholds: [{at: 1, text: exhausted until a rest}]}
  - {name: Hungry, of: each character, thresholds: [{at: 1, text: hungry until a meal}]}

actions:
  - word: rest
    label: Rest
    says: They rest for a watch
    key: N
    hours: 6
    daily: true
    in_stays: true
    then: [{do: set, what: Exhausted, amount: 0}]
  - {word: explore, label: Explore, says: They explore the hex, key: X, hours: 6, then: [{do: search}]}
  - {word: forage, label: Forage, says: They forage, key: H, hours: 6}

checks:
  - {name: Weather, when: a day starts, then: [{do: roll, table: Weather}]}
  - name: Encounters
    when: a period starts
    only: [{the: period, one_of: [morning, evening]}]
    then: [{do: roll, table: Encounter check}]
  - name: Foraging
    when: an action is done
    action: forage
    who: each character
    then: [{do: add, what: Meals, amount: d3, die: forage}]
  - name: Travel in poor weather
    when: a period ends
    only: [{the: weather, one_of: [poor]}, {the: watch, one_of: [go]}]
    who: each character
    test: {die: save, dice: d20, number: Strength, save: true}
    otherwise: [{do: set, what: Exhausted}]
  - name: A day without rest
    when: a day ends
    only: [{the: today, none_of: [rest]}]
    then: [{do: set, what: Exhausted}]

tables:
  - name: Weather
    die: weather
    dice: 2d6
    rows:
      - {low: 2, high: 2, then: [{do: weather, to: poor}]}
      - {low: 3, high: 5, only: [{the: season, none_of: [spring]}], then: [{do: weather, to: poor}]}
      - {low: 6, high: 8, only: [{the: season, one_of: [winter]}], then: [{do: weather, to: poor}]}
      - {low: 3, high: 12, then: [{do: weather, to: fair}]}
  - name: Encounter check
    die: check
    rows:
      - {low: 1, high: 1, then: [{do: roll, table: Hour of the encounter}]}
      - {low: 2, high: 2, then: [{do: roll, table: Hour of the sign}]}
  - name: Hour of the encounter
    die: hour
    dice: d12
    rows:
      - {low: 1, high: 6, then: [{do: encounter}]}
      - {low: 7, high: 12, then: [{do: later, then: [{do: encounter}]}]}
  - name: Hour of the sign
    die: hour
    dice: d12
    rows:
      - {low: 1, high: 6, then: [{do: sign}]}
      - {low: 7, high: 12, then: [{do: later, then: [{do: sign}]}]}

meetings:
  distance: 4d6
  distance_with_surprise: d4+1
  unit: inches
  reactions:
    - {up_to: 2, text: hostile}
    - {up_to: 5, text: unfriendly}
    - {up_to: 8, text: unsure}
    - {up_to: 11, text: talkative}
    - {up_to: 12, text: helpful}
