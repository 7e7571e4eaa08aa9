description: Stands, and fires well-aimed shots at uneven times.
color: "#d9a05b"
health: 100
spawnRadius: 1

params: { damage: 100, rest: 1.5, bulletSpeed: 10 }
tree:
  memorySequence:
    - Idle: { seconds: $rest, vary: 0.8 }
    - PlayerVisible
    - Fire: { speed: $bulletSpeed, damage: $damage, spreadDegrees: 1 }
