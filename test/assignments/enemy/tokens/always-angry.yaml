description: Is as angry from the start.

tree:
  selector:
    - sequence: [PlayerVisible, Fight]
    - sequence: [not: PlayerVisible, Patrol]

subtrees:
  Fight:
    selector:
      - sequence: [PlayerNear: { within: 2 }, Strike]
      - sequence:
          - succeed: { cooldown: { seconds: 1, child: Volley } }
          - Chase: { pace: 0.4 }
  Strike:
    sequence:
      - FindTarget: { within: 2 }
      - AttackTarget: { damage: 100, reach: 2 }
  Volley:
    selector:
      - sequence: [HealthLow, Fire: { damage: 50, speed: 10, bullets: 9, fanDegrees: 90 }]
      - Fire: { damage: 50, speed: 10, bullets: 9, fanDegrees: 90 }
  Patrol:
    ChangeSpot: { speed: 3, within: 4 }
