description: One room with pillars, and one boss. It is the level of a tournament.
timeLimitSeconds: 90
enemyDamageScale: 5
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
  K: { enemy: overlord }
  a: { ammo: true, respawnSeconds: 10 }

rooms:
  1: { name: Arena, objective: boss }
