# Plain words for the lesser roles, where a theme has none of its own.
nouns:
  family: {name: Familie, plural: Familien, gender: f}
  leapfrog: {name: Sprung, plural: Sprünge, gender: m}
  bed: {name: Ablage, plural: Ablagen, gender: f}
  nest: {name: Versteck, plural: Verstecke, gender: n}
  bank: {name: Rand, plural: Ränder, gender: m}
  water: {name: Boden, plural: Böden, gender: m}
  pad: {name: Verzierung, plural: Verzierungen, gender: f}
  reed: {name: Kulisse, plural: Kulissen, gender: f}
