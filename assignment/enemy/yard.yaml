description: The player starts out of sight, and cannot leave until the keeper is defeated.
timeLimitSeconds: 30
startWith: pistol

map: |
  ###########################
  #1@.......................#
  #######################...#
  #.....................#...#
  #.....................#...#
  #.>...k...............#...#
  #.........................#
  #.........................#
  ###########################

legend:
  k: { enemy: keeper }

rooms:
  1: { name: Yard, objective: boss }

enemies:
  keeper:
    color: "#8e4ec6"
    health: 100
    speed: 5
    spawnRadius: 4
    boss: true
    limits: { strikeDamage: 100, reach: 2, strikesPerSecond: 2 }
    tree: Failure
