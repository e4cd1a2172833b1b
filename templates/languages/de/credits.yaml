credit.icons: "Einige Bilder sind nach Symbolen von Font Awesome Free (fontawesome.com) gezeichnet, Lizenz CC BY 4.0."
