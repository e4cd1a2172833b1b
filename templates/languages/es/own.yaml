own.box.score: "Puntos"
