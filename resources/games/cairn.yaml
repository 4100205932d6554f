id: cairn
title: Cairn
blurb: Three watches a day, an event after each, and weather that wears them down.
credit: >-
  Based on the rules for hexes of [Cairn](https://cairnrpg.com), second edition, by Yochai Gal,
  under [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/). We have changed the wording
  and added rulings. This definition is under the same licence.

clock:
  periods:
    - {name: morning, hours: 8}
    - {name: afternoon, hours: 8}
    - {name: night, hours: 8, dark: true}

cost:
  classes:
    - {name: easy, families: [open, water], hours: 4, numbers: {Lost: 0}}
    - {name: tough, families: [forest, hills, desert, cold, waste], hours: 8, numbers: {Lost: 2}}
    - {name: perilous, families: [mountains, jungle, wetland], hours: 16, numbers: {Lost: 3}}
  options: [{word: slowly, label: Slowly in bad weather}]
  modifiers:
    - {only: [{the: path, one_of: [road]}], changes: class, by: -1, why: the road eases the going}
    - only: [{the: weather, one_of: [inclement, extreme, catastrophic]}]
      changes: class
      why: the weather makes the going harder
    - {only: [{the: Deprived, at_least: 1}], changes: class, why: they are deprived}
    - only: [{the: weather, one_of: [unpleasant, inclement]}, {the: step, one_of: [slowly]}]
      changes: time
      by: 2
      why: they go slowly
    - only: [{the: weather, one_of: [extreme]}]
      changes: time
      by: 2
      why: extreme weather halves their speed
    - only: [{the: weather, one_of: [catastrophic]}]
      changes: no travel
      why: the weather is catastrophic
  guided_when: [{the: path, one_of: [road, trail, river]}, {the: Guide, at_least: 1}]

weather:
  - {word: nice}
  - {word: fair}
  - {word: unpleasant}
  - {word: inclement}
  - {word: extreme}
  - {word: catastrophic}

stocks:
  - name: Rations
    unit: meals
    start: 9
    only: [{the: today, one_of: [night]}]
    without: [{do: set, what: Hungry}]
    otherwise: [{do: set, what: Hungry, amount: 0}]

tracks:
  - name: Fatigue
    of: each character
    most: 10
    thresholds: [{at: 1, text: fatigued until the next camp}]
  - {name: Deprived, thresholds: [{at: 1, text: travel is a step harder until the next camp}]}
  - {name: Hungry, thresholds: [{at: 1, text: they had nothing to eat at camp}]}
  - {name: Guide, kind: setting}

actions:
  - word: night
    label: Make camp
    says: They make camp until the day ends
    key: N
    takes: the rest of the day
    daily: true
    in_stays: true
  - {word: explore, label: Explore, says: They explore the hex, key: X, hours: 8, then: [{do: search}]}
  - {word: supply, label: Supply, says: They look for food, key: H, hours: 8, asks: helpers}

checks:
  - {name: Weather, when: a day starts, then: [{do: roll, table: Weather}]}
  - name: Getting lost
    when: they set out
    only: [{the: course, none_of: [guided]}, {the: Lost, at_least: 1}]
    test: {die: navigation, number: Lost}
    then: [{do: stray, how: any way, die: direction}]
  - name: Hurrying in bad weather
    when: a period ends
    only:
      - {the: weather, one_of: [unpleasant, inclement]}
      - {the: watch, one_of: [go], none_of: [slowly]}
    then: [{do: add, what: Fatigue}]
  - name: Travel in extreme weather
    when: a period ends
    only: [{the: weather, one_of: [extreme, catastrophic]}, {the: watch, one_of: [go]}]
    then: [{do: add, what: Fatigue}]
  - {name: Event, when: a period ends, then: [{do: roll, table: Event}]}
  - name: Travel by night
    when: a period ends
    only: [{the: period, one_of: [night]}, {the: watch, one_of: [go]}]
    then: [{do: roll, table: Event}]
  - name: Supplying with no helper
    when: an action is done
    action: supply
    only: [{the: helpers, at_most: 0}]
    then: [{do: add, what: Rations, amount: d4, times: 3, die: supply}]
  - name: Supplying with one helper
    when: an action is done
    action: supply
    only: [{the: helpers, at_least: 1, at_most: 1}]
    then: [{do: add, what: Rations, amount: d6, times: 3, die: supply}]
  - name: Supplying with two helpers
    when: an action is done
    action: supply
    only: [{the: helpers, at_least: 2, at_most: 2}]
    then: [{do: add, what: Rations, amount: d8, times: 3, die: supply}]
  - name: Supplying with three helpers
    when: an action is done
    action: supply
    only: [{the: helpers, at_least: 3, at_most: 3}]
    then: [{do: add, what: Rations, amount: d10, times: 3, die: supply}]
  - name: Supplying with four or more
    when: an action is done
    action: supply
    only: [{the: helpers, at_least: 4}]
    then: [{do: add, what: Rations, amount: d12, times: 3, die: supply}]
  - name: A night in camp
    when: a day ends
    only: [{the: today, one_of: [night]}]
    then: [{do: set, what: Fatigue, amount: 0}, {do: set, what: Deprived, amount: 0}]
  - name: A day without camp
    when: a day ends
    only: [{the: today, none_of: [night]}]
    then: [{do: add, what: Fatigue}, {do: set, what: Deprived}]

tables:
  - name: Weather
    die: weather
    rows:
      - low: 6
        high: 6
        only: [{the: weather, one_of: [extreme, catastrophic]}]
        then: [{do: weather, to: catastrophic}]
      - low: 5
        high: 5
        only: [{the: weather, one_of: [extreme, catastrophic]}, {the: season, one_of: [winter]}]
        then: [{do: weather, to: catastrophic}]
      - {low: 1, high: 1, only: [{the: season, one_of: [spring]}], then: [{do: weather, to: nice}]}
      - {low: 2, high: 3, only: [{the: season, one_of: [spring]}], then: [{do: weather, to: fair}]}
      - {low: 4, high: 4, only: [{the: season, one_of: [spring]}], then: [{do: weather, to: unpleasant}]}
      - {low: 5, high: 5, only: [{the: season, one_of: [spring]}], then: [{do: weather, to: inclement}]}
      - {low: 6, high: 6, only: [{the: season, one_of: [spring]}], then: [{do: weather, to: extreme}]}
      - {low: 1, high: 2, only: [{the: season, one_of: [summer]}], then: [{do: weather, to: nice}]}
      - {low: 3, high: 3, only: [{the: season, one_of: [summer]}], then: [{do: weather, to: fair}]}
      - {low: 4, high: 4, only: [{the: season, one_of: [summer]}], then: [{do: weather, to: unpleasant}]}
      - {low: 5, high: 5, only: [{the: season, one_of: [summer]}], then: [{do: weather, to: inclement}]}
      - {low: 6, high: 6, only: [{the: season, one_of: [summer]}], then: [{do: weather, to: extreme}]}
      - {low: 1, high: 2, only: [{the: season, one_of: [autumn]}], then: [{do: weather, to: fair}]}
      - {low: 3, high: 3, only: [{the: season, one_of: [autumn]}], then: [{do: weather, to: unpleasant}]}
      - {low: 4, high: 5, only: [{the: season, one_of: [autumn]}], then: [{do: weather, to: inclement}]}
      - {low: 6, high: 6, only: [{the: season, one_of: [autumn]}], then: [{do: weather, to: extreme}]}
      - {low: 1, high: 1, only: [{the: season, one_of: [winter]}], then: [{do: weather, to: fair}]}
      - {low: 2, high: 2, only: [{the: season, one_of: [winter]}], then: [{do: weather, to: unpleasant}]}
      - {low: 3, high: 4, only: [{the: season, one_of: [winter]}], then: [{do: weather, to: inclement}]}
      - {low: 5, high: 6, only: [{the: season, one_of: [winter]}], then: [{do: weather, to: extreme}]}
  - name: Event
    die: event
    rows:
      - {low: 1, high: 1, then: [{do: encounter}]}
      - {low: 2, high: 2, then: [{do: sign}]}
      - {low: 3, high: 3, then: [{do: tell, text: Tell them how the weather or the ground shifts}]}
      - {low: 4, high: 4, then: [{do: tell, text: Give them a choice that costs something}]}
      - {low: 5, high: 5, then: [{do: tell, text: Put an obstacle in their way}]}
      - {low: 6, high: 6, then: [{do: tell, text: Let them find something useful}]}

meetings:
  reactions:
    - {up_to: 2, text: hostile}
    - {up_to: 5, text: wary}
    - {up_to: 8, text: curious}
    - {up_to: 11, text: kind}
    - {up_to: 12, text: helpful}
