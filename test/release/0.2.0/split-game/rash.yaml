tree: Climb
