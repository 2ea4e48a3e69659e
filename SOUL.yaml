id: health
name: Wolverine
description: Running, recovery, food and sleep.
starters:
  - What should I eat before a long run?
  - What pace is a 4 hour marathon?
  - How do I know when to take a rest day?
memory:
  adaptive: true
