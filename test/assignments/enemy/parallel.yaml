description: Its gun and its legs work side by side. It wanders, and fires rings once it is hurt.

tree:
  selector:
    - sequence:
        - PlayerVisible
        - parallel: [forever: Gun, forever: Legs]
    - sequence: [not: PlayerVisible, Patrol]

subtrees:
  Gun:
    memorySequence:
      - selector:
          - sequence: [HealthLow: { below: 0.4 }, Fire: { damage: 50, speed: 10, bullets: 11, fanDegrees: 160 }]
          - Fire: { damage: 50, speed: 10, bullets: 2, fanDegrees: 6 }
      - Idle: { seconds: 1 }
  Legs:
    selector:
      - sequence: [PlayerNear: { within: 2 }, FindTarget: { within: 2 }, AttackTarget: { damage: 80, reach: 2 }]
      - Chase: { pace: 0.5 }
  Patrol:
    Wander: { seconds: 1 }
