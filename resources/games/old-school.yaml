id: old-school
title: Old-school wilderness
blurb: 24 miles a day, with one roll to get lost and one to meet something.

clock:
  periods: [{name: day, hours: 14}, {name: night, hours: 10, dark: true}]
  travel_hours: 8

cost:
  miles: 6
  classes:
    - {name: open, families: [open, water], hours: 2, numbers: {Lost: 1, Encounter: 1}}
    - {name: rough, families: [forest, hills, cold, waste], hours: 3, numbers: {Lost: 2, Encounter: 2}}
    - {name: desert, families: [desert], hours: 3, numbers: {Lost: 3, Encounter: 2}}
    - {name: mountains, families: [mountains], hours: 4, numbers: {Lost: 2, Encounter: 3}}
    - {name: tangled, families: [jungle, wetland], hours: 4, numbers: {Lost: 3, Encounter: 3}}
  options: [{word: forced, label: Forced march}, {word: foraging, label: Foraging}]
  modifiers:
    - {changes: speed, by: Movement rate, per: 120}
    - only: [{the: path, one_of: [road]}, {the: way, none_of: [flying]}]
      changes: speed
      by: 1.5
      why: the road speeds them
    - {only: [{the: way, one_of: [flying]}], changes: speed, by: 2, why: they fly}
    - {only: [{the: way, one_of: [flying]}], changes: ignore terrain}
    - {only: [{the: step, one_of: [forced]}, {the: today, none_of: [forced]}], changes: travel hours, by: 1.5}
    - {only: [{the: today, one_of: [forced]}], changes: travel hours, by: 1.5}
  own_ways: [flying]
  guided_when: [{the: path, one_of: [road, trail, river]}, {the: Guide, at_least: 1}]

stocks:
  - name: Rations
    start: 7
    without: [{do: set, what: Hungry}]
    otherwise: [{do: set, what: Hungry, amount: 0}]

tracks:
  - {name: Movement rate, of: each character, kind: score, start: 120, least: 5, most: 1000}
  - name: Days without rest
    kind: score
    most: 999
    thresholds: [{at: 6, text: attacks and damage are at -1 until a day of rest}]
  - {name: Spent, thresholds: [{at: 1, text: a day of rest must follow their forced march}]}
  - {name: Hungry, thresholds: [{at: 1, text: they have gone without food}]}
  - {name: Guide, kind: setting}

actions:
  - word: night
    label: Make camp
    says: They make camp for the night
    key: N
    takes: the rest of the day
    in_stays: true
  - {word: explore, label: Explore, says: They explore the hex, key: X, hours: 4, then: [{do: search}]}
  - {word: hunt, label: Hunt, says: They spend the day hunting, key: H, takes: the hours of travel}
  - word: rest
    label: Rest
    says: They rest for the day
    key: 1
    takes: the hours of travel
    in_stays: true

checks:
  - name: Getting lost
    when: they set out
    only: [{the: course, none_of: [guided]}]
    once: a day
    test: {die: navigation, number: Lost}
    then: [{do: stray, lasts: the day}]
  - name: Encounter check
    when: a hex is entered
    once: a day
    test: {die: check, number: Encounter, local: true}
    then: [{do: roll, table: When}]
  - name: Encounter check at camp
    when: a day ends
    only: [{the: hexes today, at_most: 0}]
    test: {die: check, number: Encounter, local: true}
    then: [{do: encounter}]
  - name: Foraging
    when: they travel
    only: [{the: step, one_of: [foraging]}]
    once: a day
    test: {die: forage}
    then: [{do: add, what: Rations, amount: d6, die: forage}]
  - name: Hunting
    when: an action is done
    action: hunt
    test: {die: hunt}
    then: [{do: tell, to: everyone, halts: true, text: "They come upon game:", table: wildlife}]
    otherwise: [{do: tell, to: everyone, text: They find no game}]
  - name: Travel when they must rest
    when: they travel
    only: [{the: Spent, at_least: 1}]
    once: a day
    then: [{do: tell, to: everyone, halts: true, text: They are going on without their day of rest}]
  - name: A day of rest
    when: an action is done
    action: rest
    only: [{the: today, none_of: [go, explore, hunt]}]
    then: [{do: set, what: Days without rest, amount: 0}, {do: set, what: Spent, amount: 0}]
  - name: A day of travel
    when: a day ends
    only: [{the: today, one_of: [go]}]
    then: [{do: add, what: Days without rest}]
  - name: A forced march
    when: a day ends
    only: [{the: today, one_of: [forced]}]
    then: [{do: set, what: Spent}]

tables:
  - name: When
    die: when
    dice: d4
    rows:
      - {low: 1, high: 1, then: [{do: encounter}]}
      - {low: 2, high: 2, then: [{do: later, unit: hexes, then: [{do: encounter}]}]}
      - {low: 3, high: 3, then: [{do: later, after: 2, unit: hexes, then: [{do: encounter}]}]}
      - {low: 4, high: 4, then: [{do: later, unit: nights, then: [{do: encounter}]}]}

meetings:
  reactions:
    - {up_to: 2, text: attacks}
    - {up_to: 5, text: hostile}
    - {up_to: 8, text: unsure}
    - {up_to: 11, text: indifferent}
    - {up_to: 12, text: friendly}
