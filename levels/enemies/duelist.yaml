description: Dashes about, and hurts a player in sight who is nearer than 3 tiles or further than 5.
color: "#e93d82"
health: 400
spawnRadius: 2

params: { damage: 20, dashSpeed: 5, rest: 0.5, range: 4 }
tree:
  parallel:
    - forever:
        memorySequence:
          - ChangeSpot: { speed: $dashSpeed, within: $range }
          - Idle: { seconds: $rest, vary: 0.9 }
    - forever:
        memorySequence:
          - Wait: { seconds: 0.2 }
          - selector: [PlayerNear: { within: 3 }, not: { PlayerNear: { within: 5 } }]
          - FindTarget: { within: 100 }
          - AttackTarget: { damage: $damage, seconds: 0, reach: 100 }
