description: It remembers that it was hurt, and has a subtree for each phase.

tree:
  sequence:
    - succeed: { sequence: [HealthLow: { below: 0.6 }, Set: { key: angry }] }
    - selector:
        - sequence: [not: PlayerVisible, Patrol]
        - sequence: [PlayerVisible, selector: [Strike, Angry, Calm]]

subtrees:
  Strike:
    sequence: [PlayerNear: { within: 2 }, FindTarget: { within: 3 }, AttackTarget: { damage: 60, reach: 2 }]
  Angry:
    sequence:
      - Is: { key: angry }
      - succeed: { cooldown: { seconds: 0.7, child: { Fire: { damage: 40, speed: 9, bullets: 7, fanDegrees: 50 } } } }
      - Chase: { pace: 0.7 }
  Calm:
    sequence:
      - succeed: { cooldown: { seconds: 0.7, child: { Fire: { damage: 50, speed: 10 } } } }
      - Chase: { pace: 0.4 }
  Patrol:
    memorySequence: [ChangeSpot: { speed: 4, within: 6 }, Idle: { seconds: 0.5 }]
