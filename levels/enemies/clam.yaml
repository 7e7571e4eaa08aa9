description: Signals at uneven times. Its shield is down only during every third signal.
color: "#6e56cf"
health: 150
radius: 0.45

params: { open: 1.2 }
tree:
  memorySequence:
    - Shield
    - repeat:
        times: 2
        child:
          memorySequence: [Pause, Show]
    - Pause
    - Shield: { up: false }
    - Show
    - Shield

subtrees:
  Pause:
    Idle: { seconds: 0.9, vary: 0.9 }
  Show:
    Signal: { seconds: $open, vary: 0.3 }
