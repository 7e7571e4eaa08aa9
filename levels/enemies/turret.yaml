description: Stands, and fires every 3.2 seconds.
color: "#8b9bb4"
health: 50
spawnRadius: 0

tree:
  memorySequence:
    - Idle: { seconds: 1.2, vary: 0.8 }
    - PlayerVisible
    - Fire: { speed: 10, damage: 10 }
    - Wait: { seconds: 2 }
