name: idle
description: Stands still. The floor that every other bot is measured from.

tree: Stop
