description: Stands, and drains a player in sight at uneven times. Nothing but a wall stops that.
color: "#a1323a"
health: 600
radius: 0.6
spawnRadius: 1

params: { damage: 25 }
tree:
  memorySequence:
    - Idle: { seconds: 0.4, vary: 0.9 }
    - FindTarget: { within: 100 }
    - AttackTarget: { damage: $damage, seconds: 0, reach: 100 }
