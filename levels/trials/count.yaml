description: Defeat a clam with few rounds to spare. Its shield is down only during every third signal.
hint: Add one to a blackboard key each time that a signal starts. Shoot only while it is AtLeast 3, and then Set it back to 0.
timeLimitSeconds: 45
startWith: pistol

tiers:
  spread: [1, 2, 3, 4, 4.7, 5.8, 6.7, 7.4, 8.3, 9.5]

map: |
  ###############
  #>..~~~~~.....#
  #...~~~~~.....#
  #1.@~~~~~..c..#
  #...~~~~~.....#
  #...~~~~~.....#
  ###############

rooms:
  1: { name: Shore }

legend:
  c: { enemy: clam }

guns:
  pistol: { from: pistol, magazine: 16, reserve: 0, spreadDegrees: $spread }

enemies:
  clam: { from: clam, boss: true, health: 80 }
