name: When to heal
description: >-
  The student's write-up claims that healing only when health is low beats healing whenever hurt.
  Is that so, and how low is best?
bots: bots/healer.yaml # as it stands, it heals whenever hurt
levels: level-1
seeds: 1000
grid:
  healBelow: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
