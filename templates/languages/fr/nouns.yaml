# Plain words for the lesser roles, where a theme has none of its own.
nouns:
  family: {name: famille, plural: familles, gender: f}
  leapfrog: {name: saut, plural: sauts, gender: m}
  bed: {name: présentoir, plural: présentoirs, gender: m}
  nest: {name: repaire, plural: repaires, gender: m}
  bank: {name: côté, plural: côtés, gender: m}
  water: {name: sol, plural: sols, gender: m}
  pad: {name: ornement, plural: ornements, gender: m}
  reed: {name: décor, plural: décors, gender: m}
