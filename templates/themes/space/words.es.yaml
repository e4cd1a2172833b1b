nouns:
  frog: {name: cohete, plural: cohetes, gender: m}
  flower: {name: estrella, plural: estrellas, gender: f}
  log: {name: asteroide, plural: asteroides, gender: m}
  stork: {name: platillo volante, plural: platillos volantes, gender: m}
  pond: {name: galaxia, plural: galaxias, gender: f}
  shore: {name: órbita, plural: órbitas, gender: f}
  rock: {name: luna, plural: lunas, gender: f}
  bench: {name: planeta, plural: planetas, gender: m}
  family: {name: flota, plural: flotas, gender: f, with: frog}
  bed: {name: bodega, plural: bodegas, gender: f, with: flower}
  nest: {name: hangar, plural: hangares, gender: m, with: stork}
  bank: {name: base, plural: bases, gender: f, with: pond}
  water: {name: cielo, plural: cielos, gender: m, with: pond}
phrases:
  trails.goal: "Traza tu rumbo por [el pond], recoge [flowers] y vuela a Casa. ¡Gana [el frog] que tenga más [flowers]!"
