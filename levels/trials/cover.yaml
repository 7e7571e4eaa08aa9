description: Defeat a marksman who signals before each shot, and cannot miss.
hint: TargetIs can tell when it is signalling. Use TakeCover then, and come out to shoot in between.
timeLimitSeconds: 35
enemyDamageScale: 5
startWith: pistol

tiers:
  warning: [0.6, 0.5, 0.45, 0.4, 0.35, 0.25, 0.2, 0.15, 0.15, 0.1]
  sidestep: [1, 1.5, 2, 2.5, 3, 8, 9, 9, 14, 14]

map: |
  ###
  #>#
  #+#####################
  #1...........~~.......#
  #............~~.......#
  #.......#....~~.......#
  #............~~.......#
  #...#........~~.......#
  #............~~.......#
  #..@....#....~~...m...#
  #............~~.......#
  #...#........~~.......#
  #............~~.......#
  #.......#....~~.......#
  #............~~.......#
  #............~~.......#
  #######################

legend:
  m: { enemy: marksman }

rooms:
  1: { name: Court, objective: enemies }

enemies:
  marksman: { from: marksman, health: 200, params: { warning: $warning, sidestep: $sidestep } }
