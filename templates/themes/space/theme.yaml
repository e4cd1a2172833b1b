about: Rockets, stars, asteroids and a flying saucer.

palette:
  pond: Navy
  border: Purple
  reed: Purple
  light: White
  tile: Cyan
  leap: Magenta
  log: Grey
  flower: Yellow
  spinner: Purple
  pointer: Yellow
  tray: Purple
  stork: Lime
  die: White
  shore: Cyan
  rock: Grey
  bench: Purple

games:
  hoppy-trails:
    title: {en: Star Trails, de: Sternenpfade, fr: La Route des étoiles, es: Rutas estelares}
    players:
      - {name: {en: Comet, de: Komet, fr: Comète, es: Cometa}, colour: Red}
      - {name: Nova, colour: Green}
      - {name: Luna, colour: Orange}
      - {name: Vega, colour: Violet}
  frog-rush:
    title: {en: Rocket Rush, de: Raketenrennen, fr: La Course des fusées, es: Carrera de cohetes}
    players: [{colour: Red}, {colour: Yellow}, {colour: Purple}, {colour: Green}]
