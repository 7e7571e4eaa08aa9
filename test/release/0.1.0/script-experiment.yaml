name: Stored script
bots: [student, sidestepper]
levels: [tutorial]
seeds: 2
