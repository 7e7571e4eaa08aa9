description: As many skills as 20 nodes can hold, in a tree that follows its target.
tree:
  # With these counts every child is ticked in every tick, and the last order wins. That saves the nodes of a selector.
  parallel:
    successes: 1
    failures: 11
    children:
      - Explore
      - MoveToExit
      - MoveToClosestKey
      - ChooseTarget: { kind: duelist }
      - ChooseTarget: { boss: true }
      - ChooseTarget: { kind: mender }
      - MoveToTarget
      - Shoot
      - sequence: [TargetIs: { within: 4 }, AvoidClosestEnemy]
      - sequence: [HealthLow: { below: 0.36 }, MoveToClosestHealth]
      - sequence: [OutOfAmmo, MoveToClosestAmmo]
