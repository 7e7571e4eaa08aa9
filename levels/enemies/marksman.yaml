description: Moves to a new spot, signals while it sidesteps, and then cannot miss a player in sight.
color: "#3e63dd"
health: 300
spawnRadius: 2

params: { damage: 100, warning: 0.8, sidestep: 2, range: 5, reach: 100 }
tree:
  memorySequence:
    - ChangeSpot: { speed: 6, within: $range }
    - Idle: { seconds: 0.8, vary: 0.8 }
    - parallel:
        successes: 1
        children: [Signal: { seconds: $warning }, forever: { ChangeSpot: { speed: $sidestep, within: $range } }]
    - FindTarget: { within: $reach }
    - AttackTarget: { damage: $damage, seconds: 0, reach: $reach }
