description: Flies to within 3 tiles, and stings from there.
color: "#ff8b3e"
health: 30
speed: 4
radius: 0.25
flies: true

params: { damage: 10 }
tree:
  parallel:
    - forever:
        Chase: { holdAt: 3 }
    - forever:
        memorySequence:
          - Idle: { seconds: 1, vary: 0.8 }
          - FindTarget: { within: 4 }
          - AttackTarget: { damage: $damage, seconds: 0, reach: 4 }
