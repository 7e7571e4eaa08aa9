description: >-
  The zombie and the bat record what they sense, then choose. The three Is leaves read back
  "dying", "close" and "near", in that order.

cases:
  - name: a zombie patrols, chases, bites and dies
    enemy: zombie
    script:
      MeasureDistance: S
      Dying: FFFFS
      Near: FFS
      Close: FFFS
      Chance: F
      MoveForward: SF
      TurnAround: S
      FacePlayer: S
      Chase: R
      HurtPlayer: R
      Die: R
    expect:
      - MeasureDistance:S Dying:F Near:F Close:F Is:F Is:F Is:F Chance:F MoveForward:S => S
      # A wall is in the way. The throttle skips the measuring until four ticks have passed.
      - Dying:F Near:F Close:F Is:F Is:F Is:F Chance:F MoveForward:F TurnAround:S => S
      - Dying:F Near:S Close:F Is:F Is:F Is:S FacePlayer:S Chase:R => R
      - Dying:F Near:S Close:S Is:F Is:S HurtPlayer:R halt:Chase => R
      - MeasureDistance:S Dying:S Near:S Close:S Is:S Die:R halt:HurtPlayer => R

  - name: a zombie that starts to idle finishes idling before it walks on
    enemy: zombie
    subtree: Patrol
    script: { Chance: SF, Idle: RRS, MoveForward: S }
    expect:
      - Chance:S Idle:R => R
      - Idle:R => R
      - Idle:S => S
      - Chance:F MoveForward:S => S

  - name: a bat idles until the player is near, and again once it has got away
    enemy: bat
    script: { MeasureDistance: S, Dying: F, Near: FSF, Close: F, Idle: R, FacePlayer: S, Chase: R }
    expect:
      - MeasureDistance:S Dying:F Near:F Close:F Is:F Is:F Is:F Idle:R => R
      - Dying:F Near:S Close:F Is:F Is:F Is:S FacePlayer:S Chase:R halt:Idle => R
      - Dying:F Near:F Close:F Is:F Is:F Is:F halt:Chase Idle:R => R
