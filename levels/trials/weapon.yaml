description: Defeat knights, trolls and wisps, whose armour stops every gun but one.
hint: Ask TargetIs for the kind, and then ChooseGun. The cannon hurts a knight, the revolver a troll, and the rapid gun a wisp.
timeLimitSeconds: 40
enemyDamageScale: $damage
startWith: [revolver, rapid, cannon]

tiers:
  damage: [2.1, 2.1, 2.1, 2.15, 2.2, 2.45, 2.55, 2.6, 2.68, 2.78]
  walkSpeed: [1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.4, 2.6, 2.8]

map: |
  #########################
  #.......................#
  #.k.t.w...k.t.w...k.t.w.#
  #.......................#
  #~~~~~~~~~~~~~~~~~~~~~~~#
  #~~~~~~~~~~~~~~~~~~~~~~~#
  #~~~~~~~~~~~~~~~~~~~~~~~#
  #~~~~~~~~~~1@.~~~~~~~~~~#
  ############+############
             #>#
             ###

legend:
  k: { enemy: knight, pick: 2 }
  t: { enemy: troll, pick: 2 }
  w: { enemy: wisp, pick: 2 }

rooms:
  1: { name: Ledge, objective: enemies }

enemies:
  knight: { from: knight, params: { walkSpeed: $walkSpeed } }
  troll: { from: troll, params: { walkSpeed: $walkSpeed } }
  wisp: { from: wisp, params: { walkSpeed: $walkSpeed } }
