name: level-2
description: A long dungeon in the dark. Each room asks for one of the trials' skills, and a heart lies between rooms.
timeLimitSeconds: 300
sight: 10

map: |
  #####################  ###################  #####################
  #.1.....+...#~~~~...#  #.................#  #4.................*#
  #.@..p..###.#~~~~.a.#  #...m..s.m.s..m...#  #...................#
  #.......##2.~~~~~...#  #.................#  #...................#
  ##########..~~~~~.a.#  #.................#  #...................#
           #..~~~~~...#  #.................#  #...................#
           #..~~~~~.a.#  #..i...........i..#  #...................#
           #..~~~~~...#  #.................#  #.......d...........#
           #..~~~~~.a.#  #.................#  #...................#
           #..~~~~~...#  #..i...........i..#  #...................#
           #..~~~~~.a.#  #.................#  #...................#
           #o.~~~~~~~~####3...............o####...................#
           #..........+h.+.................+h.+...................#
           ####################################...................#
  #################      ###############      #..................o#
  #7...#..k.#....k#      #....~........#      ##################+##
  #k...#...*#.....#      #....~........#                       #h#
  #....#.......####      #....~...#....#                       #.#
  ###..####.......#      #..M.~........#  ######################+##
  #..........#....#      #....~........#  #5......................#
  #k..#......######      #....~...#....#  #..g...g...g...g........#
  #####......#...k#      #....~........#  #.......................#
  #k.....###......#      #~~~~~........####....g...g...g...g......#
  #...#..#k...#...#      #~~~~~...#....+.h+.......................#
  #####..#....#.*.########6...........o############################
  #......######...+.h+.................#
  #...............######################
  #K#####################  #################
  #.#8.......~~~~.......#  #9..H...H...H..o#
  #v#........~~~~.n.t.w.#  #...............#
  #r#........~~~~.......#  #.....~~~~~.....#
  #c#........~~~~.t.w.n.#  #.....~...~.....#####
  #.#o.......~~~~.......#  #H....~.L.~....H#...#
  #.+........~~~~~~~~~~~####.....~...~.....+.>.#
  ###...................+h.+.....~~~~~.....#...#
    ########################...............#####
                           #...H...H...H...#
                           #################

legend:
  "*": { item: true }
  p: { gun: pistol }
  c: { gun: cannon }
  r: { gun: rapid }
  v: { gun: revolver }
  k: { key: gold, pick: 1 }
  K: { door: gold }
  h: { health: 1000 }
  H: { health: 1000, pick: 2 }
  o: { ammo: true, respawnSeconds: 8 }
  a: { enemy: archer, pick: 4 }
  s: { enemy: shaman, pick: 1 }
  m: { enemy: mender, pick: 1 }
  i: { enemy: imp, summoned: true }
  d: { enemy: duelist }
  g: { enemy: golem, pick: 5 }
  M: { enemy: marksman }
  n: { enemy: knight }
  t: { enemy: troll }
  w: { enemy: wisp }
  L: { enemy: leech }

rooms:
  1: { name: Gate, objective: gun }
  2: { name: Gallery, objective: enemies }
  3: { name: Shrine, objective: enemies }
  4: { name: Arena, objective: enemies }
  5: { name: Quarry }
  6: { name: Court, objective: enemies }
  7: { name: Cellars }
  8: { name: Forge, objective: enemies }
  9: { name: Well, objective: boss }

enemies:
  archer: { from: archer, params: { damage: 250, rest: 0.88, bulletSpeed: 12 } }
  imp: { from: imp, params: { damage: 20 } }
  shaman: { from: shaman, params: { rest: 0.6 } }
  duelist: { from: duelist, health: 300, params: { damage: 125, dashSpeed: 9.5, range: 4 } }
  golem: { from: golem, params: { damage: 53 } }
  marksman: { from: marksman, health: 200, params: { damage: 340, warning: 0.3, sidestep: 6, range: 3, reach: 9.5 } }
  knight: { from: knight, params: { damage: 25 } }
  troll: { from: troll, params: { damage: 25 } }
  wisp: { from: wisp, params: { damage: 25 } }
  leech: { from: leech, boss: true, health: 1000, params: { damage: 31 } }
