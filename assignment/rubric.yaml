name: Behaviour tree bot
seeds: 50

criteria:
  - { name: Wins the tutorial, points: 30, levels: tutorial, measure: win, zeroAt: 0, fullAt: 0.9 }
  - { name: Wins level 1, points: 35, levels: level-1, measure: win, zeroAt: 0, fullAt: 0.8 }
  - { name: Finds the hidden items, points: 15, measure: items, zeroAt: 0, fullAt: 3.8 }
  - { name: Wins in good health, points: 10, measure: health, over: wins, zeroAt: 100, fullAt: 700 }
  - { name: Uses named subtrees, points: 10, count: subtrees, zeroAt: 0, fullAt: 4 }
