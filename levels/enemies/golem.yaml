description: Plods after the player, and hurts within 2 tiles. It is very tough, and once it is hit it outruns the player.
color: "#978365"
health: 5000
speed: 2
radius: 0.45

params: { damage: 20 }
tree:
  parallel:
    - forever:
        selector:
          - sequence: [HealthLow: { below: 1 }, Chase: { name: enraged, pace: 10 }]
          - Chase
    - forever:
        memorySequence:
          - FindTarget: { within: 2 }
          - AttackTarget: { damage: $damage, seconds: 0, reach: 2 }
          - Wait: { seconds: 0.1 }
