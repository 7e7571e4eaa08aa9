description: Stands, does no harm, and takes a great deal of ammo.
color: "#ffd75e"
health: 240
radius: 0.45
spawnRadius: 0.5

tree: Success
