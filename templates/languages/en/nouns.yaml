# Plain words for the lesser roles, where a theme has none of its own.
nouns:
  family: family
  leapfrog: jump
  bed: tray
  nest: den
  bank: side
  water: ground
  pad: ornament
  reed: decoration
