description: As many skills as 20 nodes can hold, in a tree that stands its ground.
tree:
  # With these counts every child is ticked in every tick, and the last order wins. That saves the nodes of a selector.
  parallel:
    successes: 1
    failures: 10
    children:
      - Explore
      - MoveToExit
      - MoveToClosestKey
      - ChooseTarget: { kind: archer }
      - ChooseTarget: { boss: true }
      - ChooseTarget: { kind: mender }
      - Shoot
      - sequence: [BulletImminent: { seconds: 0.2 }, EvadeClosestBullet]
      - sequence: [HealthLow: { below: 0.36 }, MoveToClosestHealth]
      - sequence: [OutOfAmmo, MoveToClosestAmmo]
