name: rusher
description: Only heads for the exit.

tree: MoveToExit
