# The booklet of invented layouts
booklet.title: "Weitere Spielpläne für {title}"
booklet.minutes:
  one: "etwa {count} Minute"
  other: "etwa {count} Minuten"
booklet.rules: "Was ist anders?"
booklet.same: "Spielt nach eurer Anleitung. Keine Regel ist anders."
booklet.changed: "Spielt nach eurer Anleitung, mit diesen Änderungen:"
booklet.other-spinner: "Spielt nach eurer Anleitung, aber mit der hier gezeigten Drehscheibe."
booklet.other-die: "Spielt nach eurer Anleitung, aber mit dem hier gezeigten Würfel."
booklet.share: "{percent} %"
booklet.tested: "In {games} Partien zwischen starken Computergegnern lagen die Siege in Zugreihenfolge bei {shares}. Die Datei heißt {file}."
