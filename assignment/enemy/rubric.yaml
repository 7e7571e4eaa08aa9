name: An enemy
starter: enemy.yaml
brief: task.md
enemy: keeper
seeds: 20
precision: 2

criteria:
  # A tree that does nothing keeps every rule that says "never", so those alone earn nothing.
  - { name: Keeps the rules, points: 11, spec: rules.yaml, zeroAt: 0.73, fullAt: 1 }
  - name: Catches an intruder
    points: 12
    levels: yard.yaml
    against: rusher
    measure: win
    zeroAt: 0
    fullAt: 0.9
    scaledBy: Keeps the rules
  - name: Finds someone who hides
    points: 12
    levels: garden.yaml
    against: idle
    measure: win
    zeroAt: 0.3
    fullAt: 0.8
    scaledBy: Keeps the rules

  - name: Fires
    points: 5
    levels: range.yaml
    against: idle
    measure: damage_dealt
    zeroAt: 0
    fullAt: 30
    scaledBy: Keeps the rules
  - name: Is calm while it is healthy
    points: 4
    levels: range.yaml
    against: idle
    measure: bullets
    per: seconds
    zeroAt: 5
    fullAt: 3.2
    scaledBy: Fires
  - name: Fights on when it is hurt
    points: 4
    levels: range.yaml
    against: tormentor.yaml
    measure: damage_dealt
    zeroAt: 20
    fullAt: 50
    scaledBy: Fires
  - name: Grows angry
    points: 22
    levels: range.yaml
    against: tormentor.yaml
    measure: bullets
    per: seconds
    zeroAt: 5
    fullAt: 6.5
    scaledBy: [Is calm while it is healthy, Fights on when it is hurt]

  - name: Beats brawler
    points: 10
    levels: lair.yaml
    against: brawler
    measure: win
    zeroAt: 0.2
    fullAt: 0.8
    scaledBy: Grows angry
  - name: Tests the champion
    points: 10
    levels: lair.yaml
    against: champion
    measure: damage_dealt
    zeroAt: 100
    fullAt: 400
    scaledBy: Grows angry
    leaderboard: true
  - name: Can be beaten
    points: 10
    levels: lair.yaml
    against: champion
    measure: outcome
    is: defeat
    zeroAt: 0.1
    fullAt: 0.5
    scaledBy: Beats brawler
