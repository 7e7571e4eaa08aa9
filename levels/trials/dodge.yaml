description: Defeat the archers from a ledge that leaves no room to back away.
hint: Stand still, and use EvadeClosestBullet only once BulletImminent says that a hit is a moment away.
timeLimitSeconds: 40
enemyDamageScale: 2.5
startWith: pistol

tiers:
  archers: [3, 3, 4, 4, 4, 5, 5, 5, 5, 5]
  bulletSpeed: [8, 9, 10, 11, 12, 13, 14, 15, 16, 17]
  rest: [0.9, 0.8, 0.8, 0.75, 0.7, 0.44, 0.36, 0.31, 0.28, 0.23]

map: |
  ####
  #>.#
  #++############
  #1.~~~~~~~~...#
  #..~~~~~~~~...#
  #..~~~~~~~~.a.#
  #..~~~~~~~~...#
  #..~~~~~~~~.a.#
  #..~~~~~~~~...#
  #@.~~~~~~~~.a.#
  #..~~~~~~~~...#
  #..~~~~~~~~.a.#
  #..~~~~~~~~...#
  #..~~~~~~~~.a.#
  #..~~~~~~~~...#
  #..~~~~~~~~...#
  ###############

legend:
  a: { enemy: archer, pick: $archers }

rooms:
  1: { name: Ledge, objective: enemies }

enemies:
  archer: { from: archer, params: { bulletSpeed: $bulletSpeed, rest: $rest } }
