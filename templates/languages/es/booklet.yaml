# The booklet of invented layouts
booklet.title: "Más formas de jugar a {title}"
booklet.minutes:
  one: "{count} minuto, más o menos"
  other: "unos {count} minutos"
booklet.rules: "Qué cambia"
booklet.same: "Jugad con vuestras reglas. No cambia ninguna."
booklet.changed: "Jugad con vuestras reglas, salvo en esto:"
booklet.other-spinner: "Jugad con vuestras reglas, pero con la ruleta que se ve aquí."
booklet.other-die: "Jugad con vuestras reglas, pero con el dado que se ve aquí."
booklet.share: "{percent} %"
booklet.tested: "En {games} partidas entre bots expertos, las victorias fueron del {shares}, por orden de turno. Su archivo es {file}."
