description: Never fires, and stands still when it is hurt.
tree:
  selector:
    - HealthLow: { below: 0.15 }
    - sequence: [PlayerNear: { within: 2 }, FindTarget: { within: 2 }, AttackTarget: { damage: 20, seconds: 0, reach: 2 }]
    - sequence: [PlayerVisible, Chase]
    - sequence: [not: PlayerVisible, Patrol]
subtrees:
  Patrol: Wander
