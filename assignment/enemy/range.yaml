description: The keeper cannot move or reach the player here, so it can only fire. Its bullets do a tenth of their damage, and the player has one dart.
timeLimitSeconds: 40
enemyDamageScale: 0.1
startWith: dart

map: |
  ###########
  #1..~~~...#
  #...~~~...#
  #.@.~~~k..#
  #...~~~...#
  #>..~~~...#
  ###########

legend:
  k: { enemy: keeper }

rooms:
  1: { name: Range, objective: boss }

guns:
  dart: { from: pistol, damage: 85, magazine: 1, reserve: 0, spreadDegrees: 0 }

enemies:
  keeper:
    color: "#8e4ec6"
    health: 100
    speed: 0
    radius: 0.5
    spawnRadius: 0
    boss: true
    limits: { speed: 0, bulletDamage: 50, bulletSpeed: 10, volley: 12, volleysPerSecond: 1.5, bulletsPerSecond: 12 }
    tree: Failure
