description: Defeat a shaman who summons imps without end, while a mender heals them all.
hint: ChooseTarget can pick an enemy by its kind. Deal with the mender first, and then the shaman.
timeLimitSeconds: 40
enemyDamageScale: $damage
startWith: pistol

tiers:
  damage: [0.8, 0.8, 0.8, 0.8, 0.8, 1.2, 1.4, 1.5, 1.6, 1.8]
  walkSpeed: [1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.4, 2.6, 2.8]

map: |
  #######################
  #1....................#
  #..m...s...m...s...m..#
  #.....................#
  #~~~~~~~~~~~~~~~~~~~~~#
  #~~~~i~~~~~~~~~~~i~~~~#
  #~~~~~~~~~~~~~~~~~~~~~#
  #~~~~~~~~~~~~~~~~~~~~~#
  #~~~i~~~~~~@>~~~~~i~~~#
  #~~~~~~~~~~~~~~~~~~~~~#
  #~~~~~~~~~~~~~~~~~~~~~#
  #~~~~i~~~~~~~~~~~i~~~~#
  #~~~~~~~~~~~~~~~~~~~~~#
  #.....................#
  #..m...s...m...s...m..#
  #.....................#
  #######################

rooms:
  1: { name: Shrine }

legend:
  s: { enemy: shaman, pick: 1 }
  m: { enemy: mender, pick: 1 }
  i: { enemy: imp, summoned: true }

enemies:
  shaman: { from: shaman, boss: true, params: { rest: 0.6 } }
  mender: { from: mender, params: { walkSpeed: $walkSpeed } }
