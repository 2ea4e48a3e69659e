id: strength
name: Strength coach
description: Lifting and mobility that support your running.
starters:
  - Give me a 20 minute session with no equipment.
  - How do I fit lifting around a long run?
  - Which exercises help my calves?
memory:
  adaptive: true
