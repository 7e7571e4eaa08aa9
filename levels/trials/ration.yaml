description: Defeat a leech that keeps draining you. You have three hearts and three ammo packs, and each refills you completely.
hint: The later you take a refill, the more it gives. Lower the threshold of HealthLow, and fetch ammo only when OutOfAmmo.
timeLimitSeconds: 45
enemyDamageScale: $damage
startWith: pistol

tiers:
  damage: [1.8, 1.9, 2, 2.1, 2.2, 2.48, 2.64, 2.8, 2.92, 3.08]

map: |
  #################
  #~~h~~a~h~a~~h~~#
  #~~.~~.~.~.~~.~~#
  #~~...........~~#
  #a....~~~~~....a#
  #~~...~...~...~~#
  #h....~.L.~....h#
  #~~...~...~...~~#
  #>....~~~~~....~#
  #~~.....@1....~~#
  #~~.~~.~.~.~~.~~#
  #~~h~~a~h~a~~h~~#
  #################

rooms:
  1: { name: Cistern }

legend:
  h: { health: 1000, pick: 3 }
  a: { ammo: true, pick: 3 }
  L: { enemy: leech }

guns:
  pistol: { from: pistol, magazine: 22, reserve: 0 }

enemies:
  leech: { from: leech, boss: true, health: 800 }
