name: When reactive composites beat memory ones
description: One tree, with each kind of composite. The levels differ in how much can change during an action.
game: game.ts
bots: [memory.yaml, reactive.yaml]
seeds: 500
