description: The player hides behind a hedge. Only a keeper that walks about will see them, and one strike ends it.
timeLimitSeconds: 60
enemyDamageScale: 1000
startWith: pistol

map: |
  #################
  #1..............#
  #...............#
  #...............#
  #...............#
  #....#..........#
  #>.@.#.k........#
  #....#..........#
  #...............#
  #...............#
  #...............#
  #...............#
  #################

legend:
  k: { enemy: keeper }

rooms:
  1: { name: Garden, objective: boss }

enemies:
  keeper:
    color: "#8e4ec6"
    health: 100
    speed: 5
    spawnRadius: 2
    boss: true
    limits: { speed: 5, strikeDamage: 100, reach: 2, strikesPerSecond: 2 }
    tree: Failure
