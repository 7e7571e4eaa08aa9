description: Fetch the key and leave, through golems that are not worth a fight. Shooting one enrages it.
hint: Hold your fire while EnemiesNear sees a golem, and run straight for the key and the exit. Going round them only loses time.
timeLimitSeconds: 20
enemyDamageScale: $damage
startWith: pistol

tiers:
  damage: [3, 3, 3, 3, 3, 3.5, 3.7, 4, 4.2, 4.7]
  golems: [4, 4, 5, 5, 6, 6, 7, 8, 8, 9]

map: |
  #########################################
  #..............k.........k..........#...#
  #.........g.....g.....g.....g.......#...#
  #...................................#...#
  #.............##.........##.....g...#...#
  #.......g.....##....g....##.........K...#
  #@1.................................K.>.#
  #.......g.....##....g....##.........K...#
  #.............##.........##.....g...#...#
  #...................................#...#
  #.........g.....g.....g.....g.......#...#
  #..............k.........k..........#...#
  #########################################

rooms:
  1: { name: Quarry }

legend:
  k: { key: gold, pick: 1 }
  K: { door: gold }
  g: { enemy: golem, pick: $golems }
