name: Five bots compared
description: How do the built-in designs rank, and what does each extra skill buy?
bots: [idle, rusher, brawler, student, champion]
levels: [tutorial, level-1]
seeds: 1000
baseline: student
