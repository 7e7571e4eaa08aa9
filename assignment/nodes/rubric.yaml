name: Nodes and a bot
brief: task.md
seeds: 30
precision: 2

criteria:
  - { name: sequence, points: 5, node: sequence }
  - { name: selector, points: 5, node: selector }
  - { name: memorySequence, points: 4, node: memorySequence }
  - { name: memorySelector, points: 4, node: memorySelector }
  - { name: stepSequence, points: 4, node: stepSequence }
  - { name: stepSelector, points: 4, node: stepSelector }
  - { name: randomSelector, points: 6, node: randomSelector }
  - { name: parallel, points: 6, node: parallel }
  - { name: not, points: 2, node: not }
  - { name: succeed, points: 2, node: succeed }
  - { name: repeatUntilFail, points: 2, node: repeatUntilFail }
  - { name: repeat, points: 4, node: repeat }
  - { name: retry, points: 4, node: retry }
  - { name: timeout, points: 4, node: timeout }
  - { name: cooldown, points: 4, node: cooldown }
  # The tree plays on btlab's nodes, so that a mistake in a node costs only once.
  - { name: Wins the tutorial, points: 15, levels: tutorial, measure: win, zeroAt: 0, fullAt: 0.9 }
  - { name: Wins level 1, points: 25, levels: level-1, measure: win, zeroAt: 0, fullAt: 0.8 }
