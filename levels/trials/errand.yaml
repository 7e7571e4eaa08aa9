description: Destroy an idol in the dark. That takes three loads of ammo, so break off to find more, and come back.
hint: Use RememberPlace while the idol is the target. When OutOfAmmo, fetch more or Explore for it, and then return with MoveToPlace.
timeLimitSeconds: $seconds
sight: 5
startWith: pistol

tiers:
  seconds: [28, 27, 26, 25, 24, 20, 17.5, 16, 14, 12.5]
  packs: [12, 11, 10, 9, 8, 7, 7, 6, 6, 5]

map: |
  #############################################
  #a.......#......a......#a........#.........a#
  #........#.............#.........#..........#
  #....#.......#a....#.......#....a#....#######
  #...a#.......#######.......#######.........a#
  #########......a.............a........#.....#
  #a..........#######.....#######.......#a....#
  #.......#...#a....#.....#....a#...###########
  #......a#.........#1.@..#..................a#
  #########...#######.....#######...#.........#
  #a..........#a....#..I..#....a#...#....######
  #...#####.........##+++##.........#........a#
  #...#a......#.....#..>..#.....#...#######...#
  #..a#.......#######.....#######........a#..a#
  #########.........#######...........#########
  #a..............a.........a................a#
  #############################################

legend:
  a: { ammo: true, pick: $packs }
  I: { enemy: idol }

rooms:
  1: { name: Temple, objective: boss }

guns:
  pistol: { from: pistol, magazine: 8, reserve: 0, spreadDegrees: 0 }

enemies:
  idol: { from: idol, boss: true }
