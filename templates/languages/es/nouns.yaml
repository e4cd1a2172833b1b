# Plain words for the lesser roles, where a theme has none of its own.
nouns:
  family: {name: familia, plural: familias, gender: f}
  leapfrog: {name: salto, plural: saltos, gender: m}
  bed: {name: bandeja, plural: bandejas, gender: f}
  nest: {name: guarida, plural: guaridas, gender: f}
  bank: {name: lado, plural: lados, gender: m}
  water: {name: suelo, plural: suelos, gender: m}
  pad: {name: adorno, plural: adornos, gender: m}
  reed: {name: decorado, plural: decorados, gender: m}
