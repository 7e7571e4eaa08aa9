description: Defeat a duelist that hurts whoever is nearer than 3 tiles or further than 5.
hint: Ask TargetIs how near it is. Back away with AvoidClosestEnemy when it is within 4 tiles, and otherwise close in with MoveToTarget.
timeLimitSeconds: 40
enemyDamageScale: 10
startWith: pistol

tiers:
  dashSpeed: [5, 6, 7, 7.5, 8.2, 9.4, 10.2, 11, 12, 13]

map: |
  ###
  #>#
  #+#####################
  #1....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #......@...d..........#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #.....................#
  #######################

legend:
  d: { enemy: duelist }

rooms:
  1: { name: Arena, objective: enemies }

enemies:
  duelist: { from: duelist, health: 300, params: { dashSpeed: $dashSpeed, range: 5 } }
