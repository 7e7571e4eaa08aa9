name: tutorial
timeLimitSeconds: 180
enemyDamageScale: 5
map: |
  ###############################################################
  #1......#*2.#.......#3..........#~~~~~~~t~~~~~~~~~~~~~t~~~~~~~#
  #.......#...#.......#...........#~~~~~~~~~~~~~~~~~~~~~~~~~~~~~#
  #.......#...........#...........#~~~~~~~~~~~~~~~~~~~~~~~~~~~~~#
  #.......+...........+...........+4...^^^^^...~~~~~~~.........~#
  #..@....+...........+.....p.....+....^^^^^...~~~~~~~.....z...~#
  #.......+...........+...........+~~~~~~~~~...~~~~~~~.........~#
  #.......#...........#...........#~~~~~~~~~.............~~~...~#
  #.......#.......#...#...........#~~*.................z.~~~...~#
  #.......#.......#..*#...........#~~~~~~~~~~~~~~~~~~~~~~~~~...~#
  ##########################################################+++##
  #5..................#6......#......*#7........................#
  #.a.................#.^^^^^.#.#######.........................#
  #...................#.^^^^^.#.......#....g...............a....#
  #...................+...#...#..^^^..#.........##....##........#
  #...................+...#...#..^^^..#.........##....##........#
  #>....W.............+...#^^^#...#...+.........................#
  #...................#...#^^^#^^^#...+...g.....................#
  #...................#...#^^^#^^^#...+.........##....##........#
  #...................#...#^^^^^^^#...#.........##....##...z....#
  #...................#...#^^^^^^^#...#....g....................#
  #.................a.#.h.#.......#...#.........................#
  ###############################################################
legend:
  "*": { item: true }
  p: { gun: pistol }
  a: { ammo: true, respawnSeconds: 8 }
  h: { health: 500 }
  ^: { trap: 10 }
  t: { enemy: turret }
  z: { enemy: zombie }
  g: { enemy: gunner }
  W: { enemy: warden }
rooms:
  "1": { name: Start }
  "2": { name: Gallery }
  "3": { name: Armoury, objective: gun }
  "4": { name: Walkways }
  "5": { name: Warden's hall, objective: boss }
  "6": { name: Trap run }
  "7": { name: Guardroom, objective: enemies }
guns:
  pistol:
    damage: 10
    cooldownSeconds: 0.25
    magazine: 10
    reserve: 140
    reloadSeconds: 0.75
    bulletSpeed: 25
    spreadDegrees: 3
enemies:
  turret:
    color: "#8b9bb4"
    health: 50
    speed: 0
    radius: 0.4
    spawnRadius: 0
    flies: false
    boss: false
    tree:
      memorySequence:
        - Idle:
            seconds: 1.2
            vary: 0.8
        - PlayerVisible
        - Fire:
            damage: 10
            speed: 10
            bullets: 1
            fanDegrees: 0
            spreadDegrees: 3
        - Wait:
            seconds: 2
  zombie:
    color: "#46a758"
    health: 40
    speed: 1.8
    radius: 0.4
    spawnRadius: 2.5
    flies: false
    boss: false
    tree:
      sequence:
        - throttle:
            seconds: 0.2
            child: MeasureDistance
        - record:
            key: dying
            child: Dying
        - record:
            key: near
            child:
              DistanceBelow:
                name: Near
                tiles: 7
        - record:
            key: close
            child:
              DistanceBelow:
                name: Close
                tiles: 1.2
        - selector:
            - sequence:
                - Is:
                    key: dying
                    value: true
                - Die
            - sequence:
                - Is:
                    key: close
                    value: true
                - HurtPlayer:
                    damage: 5
                    everySeconds: 0.5
            - sequence:
                - Is:
                    key: near
                    value: true
                - FacePlayer
                - Chase:
                    pace: 2
                    holdAt: 0.5
            - selector:
                - selector:
                    - memorySequence:
                        - Chance:
                            probability: 0.02
                        - Idle:
                            seconds: 1
                            vary: 0.25
                    - MoveForward
                - TurnAround
  gunner:
    color: "#e5484d"
    health: 60
    speed: 4
    radius: 0.4
    spawnRadius: 1.5
    flies: false
    boss: false
    tree:
      parallel:
        successes: 2
        failures: 1
        children:
          - forever:
              Chase:
                pace: 1
                holdAt: 4
          - forever:
              memorySequence:
                - Idle:
                    seconds: 1.5
                    vary: 0.8
                - PlayerVisible
                - Fire:
                    damage: 10
                    speed: 10
                    bullets: 1
                    fanDegrees: 0
                    spreadDegrees: 3
                - Wait:
                    seconds: 1.5
  warden:
    color: "#d6409f"
    health: 500
    speed: 0
    radius: 0.9
    spawnRadius: 1.5
    flies: false
    boss: true
    tree:
      selector:
        - sequence:
            - HealthLow:
                below: 0.2
            - memorySequence:
                - Idle:
                    seconds: 0.6
                    vary: 0.25
                - Fire:
                    damage: 10
                    speed: 12
                    bullets: 5
                    fanDegrees: 100
                    spreadDegrees: 15
        - sequence:
            - HealthLow:
                below: 0.6
            - memorySequence:
                - Idle:
                    seconds: 1.2
                    vary: 0.25
                - repeat:
                    times: 4
                    child:
                      memorySequence:
                        - Fire:
                            damage: 10
                            speed: 15
                            bullets: 1
                            fanDegrees: 0
                            spreadDegrees: 3
                        - Wait:
                            seconds: 0.15
        - memorySequence:
            - Idle:
                seconds: 1
                vary: 0.25
            - Fire:
                damage: 10
                speed: 15
                bullets: 1
                fanDegrees: 0
                spreadDegrees: 3
