description: The keeper is the boss here, and has bullets.
timeLimitSeconds: 90
startWith: pistol

map: |
  ###########################
  #1......................a.#
  #.........................#
  #.....##...........##.....#
  #.....##...........##.....#
  #.........................#
  #.........................#
  #.@..............K......>.#
  #.........................#
  #.........................#
  #.....##...........##.....#
  #.....##...........##.....#
  #.........................#
  #a......................a.#
  ###########################

legend:
  K: { enemy: keeper }
  a: { ammo: true, respawnSeconds: 10 }

rooms:
  1: { name: Lair, objective: boss }

enemies:
  keeper:
    color: "#8e4ec6"
    health: 1000
    speed: 3
    radius: 0.8
    boss: true
    limits:
      speed: 6
      bulletDamage: 50
      bulletSpeed: 10
      volley: 12
      volleysPerSecond: 1.5
      bulletsPerSecond: 12
      strikeDamage: 100
      reach: 2
      strikesPerSecond: 2
    tree: Failure
