name: Skills
starter: bot.yaml
brief: task.md
seeds: 10
precision: 2

criteria:
  - { name: Dodges, points: 6, levels: dodge, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Keeps its distance, points: 6, levels: distance, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Chooses its target, points: 6, levels: priority, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Chooses its gun, points: 6, levels: weapon, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Rations, points: 6, levels: ration, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Takes cover, points: 6, levels: cover, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Hurries, points: 6, levels: hurry, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Searches, points: 6, levels: search, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Resumes an errand, points: 6, levels: errand, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Waits for its moment, points: 6, levels: timing, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Counts, points: 6, levels: count, measure: win, zeroAt: 0.1, fullAt: 0.6 }
  - { name: Wins level 2, points: 34, levels: level-2, seeds: 30, measure: win, zeroAt: 0, fullAt: 0.6, leaderboard: true }
