nouns:
  frog: {name: fusée, plural: fusées, gender: f}
  flower: {name: étoile, plural: étoiles, gender: f}
  log: {name: astéroïde, plural: astéroïdes, gender: m}
  stork: {name: soucoupe volante, plural: soucoupes volantes, gender: f}
  pond: {name: galaxie, plural: galaxies, gender: f}
  shore: {name: orbite, plural: orbites, gender: f}
  rock: {name: lune, plural: lunes, gender: f}
  bench: {name: planète, plural: planètes, gender: f}
  family: {name: flotte, plural: flottes, gender: f, with: frog}
  bed: {name: quai, plural: quais, gender: m, with: flower}
  nest: {name: hangar, plural: hangars, gender: m, with: stork}
  bank: {name: base, plural: bases, gender: f, with: pond}
  water: {name: ciel, plural: ciels, gender: m, with: pond}
phrases:
  trails.goal: "Tracez votre route à travers [le pond], collectez des [flowers] et volez jusqu’à la Maison. [Le frog] qui a le plus [de flowers] gagne !"
