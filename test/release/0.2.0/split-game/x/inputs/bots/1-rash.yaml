name: rash
tree: Climb
