name: wise
tree:
  selector: [ { sequence: [ Tired, Rest ] }, Climb ]
