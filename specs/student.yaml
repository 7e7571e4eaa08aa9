description: One subtree of a bot on its own, and whole games.

cases:
  - name: CheckHealth heads for a heart only when hurt and one is available
    bot: student
    subtree: CheckHealth
    script: { HealthLow: FS, HealthAvailable: FS, MoveToClosestHealth: S }
    expect:
      - HealthLow:F => F
      - HealthLow:S HealthAvailable:F => F
      - HealthLow:S HealthAvailable:S MoveToClosestHealth:S => S

  - name: the student wins the tutorial with every item
    bot: student
    level: tutorial
    seeds: 10
    expect:
      outcome: win
      items: 4
      seconds: { max: 90 }

  - name: the student wins most games of level 1
    bot: student
    level: level-1
    seeds: 40
    expect:
      win: { meanMin: 0.6 }
