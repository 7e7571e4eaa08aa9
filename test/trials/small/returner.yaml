description: As many skills as 20 nodes can hold, in a tree that goes back to where it last fired.
tree:
  parallel:
    successes: 1
    failures: 10
    children:
      - Explore
      - sequence: [CanShoot, MoveToPlace: { key: post }]
      - MoveToExit
      - MoveToClosestKey
      - MoveToClosestAmmo
      - ChooseTarget: { kind: duelist }
      - ChooseTarget: { boss: true }
      - ChooseTarget: { kind: mender }
      - sequence: [Shoot, RememberPlace: { key: post }, MoveToTarget, TargetIs: { within: 4 }, AvoidClosestEnemy]
      - sequence: [HealthLow: { below: 0.36 }, MoveToClosestHealth]
