# The booklet of invented layouts
booklet.title: "D’autres façons de jouer à {title}"
booklet.minutes:
  one: "environ {count} minute"
  other: "environ {count} minutes"
booklet.rules: "Ce qui change"
booklet.same: "Suivez votre règle du jeu. Rien ne change."
booklet.changed: "Suivez votre règle du jeu, sauf sur ces points :"
booklet.other-spinner: "Suivez votre règle du jeu, mais avec la roue montrée ici."
booklet.other-die: "Suivez votre règle du jeu, mais avec le dé montré ici."
booklet.share: "{percent} %"
booklet.tested: "En {games} parties entre robots experts, les joueurs en ont gagné {shares}, dans l’ordre du tour. Son fichier est {file}."
