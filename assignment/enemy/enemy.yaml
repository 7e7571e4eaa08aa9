# Your enemy. Its tree is ticked twenty times a second, from the top.
description: Stands and waits. It does not notice the player yet.

tree:
  # A selector tries its children in order, so whatever is most urgent goes first.
  selector:
    - Patrol

subtrees:
  # Keep this name, since the rules refer to it.
  Patrol:
    Idle: { seconds: 1 }
