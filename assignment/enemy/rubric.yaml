name: An enemy
starter: enemy.yaml
brief: task.md
enemy: keeper
seeds: 50

criteria:
  - { name: Keeps the rules, points: 25, spec: rules.yaml, zeroAt: 0.7, fullAt: 1 }
  - { name: Catches an intruder, points: 15, levels: yard.yaml, against: rusher, measure: win, zeroAt: 0, fullAt: 0.9 }
  - { name: Patrols, points: 10, levels: yard.yaml, against: idle, measure: tiles_moved, atLeast: 15 }
  - { name: Beats brawler, points: 15, levels: lair.yaml, against: brawler, measure: win, atLeast: 0.8 }
  - name: Tests the champion
    points: 10
    levels: lair.yaml
    against: champion
    measure: damage_dealt
    zeroAt: 100
    fullAt: 400
    leaderboard: true
  - name: Can be beaten
    points: 10
    levels: lair.yaml
    against: champion
    measure: outcome
    is: defeat
    atLeast: 0.5
    needs: Beats brawler
  - { name: Grows angry, points: 5, mustUse: HealthLow }
  - { name: Is tested, points: 10, ownSpec: coverage, zeroAt: 0.2, fullAt: 0.8, needs: Catches an intruder }
