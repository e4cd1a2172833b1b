# What a licence asks a sheet to say.
credit.icons: "Some pictures are traced from Font Awesome Free icons (fontawesome.com), licensed under CC BY 4.0."
