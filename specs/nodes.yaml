description: Each node's rules, a case each. A tick is 0.05 s.

cases:
  - name: sequence starts at its first child on every tick, and halts a later child that was running
    tree: { sequence: [A, B] }
    script: { A: SSF, B: SR }
    expect: ["A:S B:S => S", "A:S B:R => R", "A:F halt:B => F"]
  - name: selector starts at its first child on every tick, and halts a later child that was running
    tree: { selector: [A, B] }
    script: { A: FFR, B: FR }
    expect: ["A:F B:F => F", "A:F B:R => R", "A:R halt:B => R"]
  - name: memorySequence resumes at its running child
    tree: { memorySequence: [A, B] }
    script: { A: SF, B: RS }
    expect: ["A:S B:R => R", "B:S => S", "A:F => F"]
  - name: memorySelector resumes at its running child
    tree: { memorySelector: [A, B] }
    script: { A: FS, B: RF }
    expect: ["A:F B:R => R", "B:F => F", "A:S => S"]
  - name: stepSequence spends a tick on each child
    tree: { stepSequence: [A, B] }
    script: { A: SF, B: RS }
    expect: ["A:S => R", "B:R => R", "B:S => S", "A:F => F"]
  - name: stepSelector spends a tick on each child
    tree: { stepSelector: [A, B] }
    script: { A: FS, B: F }
    expect: ["A:F => R", "B:F => F", "A:S => S"]
  - name: randomSequence never draws weight 0, and resumes at its running child
    tree: { randomSequence: { weights: [0, 1], children: [A, B] } }
    script: { A: F, B: RS }
    expect: ["B:R => R", "B:S => S"]
  - name: randomSelector fails when all that it can draw have failed
    tree: { randomSelector: { weights: [1, 0], children: [A, B] } }
    script: { A: F, B: S }
    expect: ["A:F => F"]
  - name: parallel ticks only unfinished children, and by default needs them all
    tree: { parallel: [A, B] }
    script: { A: S, B: RS }
    expect: ["A:S B:R => R", "B:S => S"]
  - name: parallel ticks every child before it decides, then halts the rest left to right
    tree: { parallel: [A, B, C] }
    script: { A: R, B: F, C: R }
    expect: ["A:R B:F C:R halt:A halt:C => F"]
  - name: parallel looks at failures before successes
    tree: { parallel: { successes: 1, children: [A, B] } }
    script: { A: S, B: F }
    expect: ["A:S B:F => F"]
  - name: parallel fails once success is out of reach
    tree: { parallel: { successes: 2, failures: 3, children: [A, B, C] } }
    script: { A: F, B: RF, C: R }
    expect: ["A:F B:R C:R => R", "B:F C:R halt:C => F"]

  - name: not swaps success and failure
    tree: { not: A }
    script: { A: SFR }
    expect: ["A:S => F", "A:F => S", "A:R => R"]
  - name: succeed succeeds when its child finishes
    tree: { succeed: A }
    script: { A: SFR }
    expect: ["A:S => S", "A:F => S", "A:R => R"]
  - name: fail fails when its child finishes
    tree: { fail: A }
    script: { A: SFR }
    expect: ["A:S => F", "A:F => F", "A:R => R"]
  - name: forever is always running
    tree: { forever: A }
    script: { A: SFR }
    expect: ["A:S => R", "A:F => R", "A:R => R"]
  - name: repeatUntilFail runs after a success, and fails on a failure
    tree: { repeatUntilFail: A }
    script: { A: SRF }
    expect: ["A:S => R", "A:R => R", "A:F => F"]
  - name: repeat succeeds on the tick of the last success, and forgets its count after a failure
    tree: { repeat: { times: 2, child: A } }
    script: { A: SFSRS }
    expect: ["A:S => R", "A:F => F", "A:S => R", "A:R => R", "A:S => S"]
  - name: retry counts the first attempt, and fails on the tick of the last failure
    tree: { retry: { times: 2, child: A } }
    script: { A: FSFF }
    expect: ["A:F => R", "A:S => S", "A:F => R", "A:F => F"]
  - name: timeout ticks its child first, then halts it when the time is up
    tree: { timeout: { seconds: 0.05, child: A } }
    script: { A: RSRR }
    expect: ["A:R => R", "A:S => S", "A:R => R", "A:R halt:A => F"]
  - name: cooldown rests its child after a success only
    tree: { cooldown: { seconds: 0.1, child: A } }
    script: { A: FRS }
    expect: ["A:F => F", "A:R => R", "A:S => S", "=> F", "A:S => S"]
  - name: throttle repeats its child's last result until the time is up
    tree: { throttle: { seconds: 0.1, child: A } }
    script: { A: RSF }
    expect: ["A:R => R", "A:S => S", "=> S", "A:F => F", "=> F"]
  - name: record writes whether its child succeeded, and succeeds
    tree: { sequence: [record: { key: seen, child: A }, Is: { key: seen }] }
    script: { A: SRF }
    expect: ["A:S Is:S => S", "A:R => R", "A:F Is:F => F"]

  - name: Success succeeds and Failure fails
    tree: { sequence: [Success, Failure] }
    expect: ["Success:S Failure:F => F"]
  - name: a Wait of n ticks that starts on tick t is up on tick t + n
    tree: { Wait: { seconds: 0.1 } }
    expect: ["Wait:R => R", "Wait:R => R", "Wait:S => S", "Wait:R => R"]
  - name: a duration rounds to the nearest tick, and a half rounds up
    tree: { memorySequence: [Wait: { seconds: 0.02 }, Wait: { seconds: 0.075 }] }
    expect: ["Wait:S Wait:R => R", "Wait:R => R", "Wait:S => S"]
  - name: Chance is certain at 1 and impossible at 0
    tree: { sequence: [Chance: { probability: 1 }, Chance: { probability: 0 }] }
    expect: ["Chance:S Chance:F => F"]
  - name: Is reads what Set wrote, in any spelling, and false before that
    tree:
      sequence:
        - Is: { key: mode, value: false }
        - Set: { key: Mode, value: On-Guard }
        - Is: { key: mode, value: on guard }
    expect: ["Is:S Set:S Is:S => S", "Is:F => F"]
  - name: Add counts from 0, by 1 unless it is told otherwise, and AtLeast includes its limit
    tree:
      sequence: [Add: { key: laps }, AtLeast: { key: Laps, amount: 2 }, Add: { key: laps, amount: -2 }, AtLeast: { key: laps }]
    expect: ["Add:S AtLeast:F => F", "Add:S AtLeast:S Add:S AtLeast:F => F", "Add:S AtLeast:F => F"]
  - name: a key that holds text counts as 0
    tree:
      sequence: [Set: { key: laps, value: "5" }, AtLeast: { key: laps, amount: 0 }, Add: { key: laps }, Is: { key: laps, value: 1 }]
    expect: ["Set:S AtLeast:S Add:S Is:S => S"]

  - name: a halted node forgets its position, its count and its timer
    tree:
      sequence:
        - Guard
        - parallel: [stepSequence: [A, B], repeat: { times: 2, child: C }, Wait: { seconds: 0.1 }]
    script: { Guard: SFS, A: S, B: S, C: S }
    expect:
      - Guard:S A:S C:S Wait:R => R
      - Guard:F halt:Wait => F
      - Guard:S A:S C:S Wait:R => R
  - name: a cooldown keeps its clock when its branch is left
    tree: { sequence: [Guard, cooldown: { seconds: 0.15, child: A }, B] }
    script: { Guard: SFS, A: S, B: R }
    expect: ["Guard:S A:S B:R => R", "Guard:F halt:B => F", "Guard:S => F", "Guard:S A:S B:R => R"]
  - name: each use of a subtree has its own state
    tree: { sequence: [Once, Once] }
    subtrees: { Once: { cooldown: { seconds: 1, child: A } } }
    script: { A: S }
    expect: ["A:S A:S => S", "=> F"]
