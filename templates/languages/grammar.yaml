# How the words in a phrase's [square brackets] follow the noun. docs/reference/languages.md explains the brackets.
#   singular, plural: the masculine word, and what it becomes in the feminine and the neuter
#   before-vowel: what the words just before a singular noun become when it begins with a vowel's sound
#   declining: the words after which a noun takes its `declined` form, and a plural its -n
en:
  locale: en-GB
  before-vowel: {a: "an "}
  irregular:
    {child: children, die: dice, foot: feet, goose: geese, louse: lice, man: men, woman: women, mouse: mice, ox: oxen,
     person: people, tooth: teeth, quiz: quizzes, cactus: cacti, fungus: fungi, nucleus: nuclei, larva: larvae,
     alga: algae, bacterium: bacteria, oasis: oases, axis: axes, human: humans, shaman: shamans, caiman: caimans,
     talisman: talismans, roman: romans, german: germans, ottoman: ottomans, monarch: monarchs, stomach: stomachs,
     loch: lochs, mech: mechs, mongoose: mongooses}
  unchanging:
    [sheep, deer, reindeer, fish, moose, bison, salmon, trout, cod, swine, species, series, dice, pokémon, pokemon, jedi,
     samurai, sushi, aircraft, spacecraft, hovercraft, triceratops, cyclops]
  in-ves: [calf, dwarf, elf, half, hoof, knife, leaf, life, loaf, scarf, sheaf, shelf, thief, wife, wolf]
  in-oes: [buffalo, domino, echo, hero, mango, mosquito, potato, tomato, tornado, torpedo, volcano]
de:
  locale: de
  singular:
    der: [die, das]
    den: [die, das]
    dem: [der, dem]
    am: [an der, am]
    im: [in der, im]
    ins: [in die, ins]
    vom: [von der, vom]
    beim: [bei der, beim]
    zum: [zur, zum]
    ein: [eine, ein]
    einen: [eine, ein]
    einem: [einer, einem]
    kein: [keine, kein]
    keinen: [keine, kein]
    dein: [deine, dein]
    deinen: [deine, dein]
    deinem: [deiner, deinem]
    jeder: [jede, jedes]
    jeden: [jede, jedes]
    jedem: [jeder, jedem]
    dieser: [diese, dieses]
    diesen: [diese, dieses]
    diesem: [dieser, diesem]
    er: [sie, es]
    ihn: [sie, es]
    ihm: [ihr, ihm]
    sein: [ihr, sein]
    seine: [ihre, seine]
    seinen: [ihren, seinen]
    seinem: [ihrem, seinem]
    seiner: [ihrer, seiner]
  declining: [den, dem, am, im, vom, beim, zum, einen, einem, keinen, deinen, deinem, jeden, jedem, diesen, diesem, mit, von, zu,
              aus, bei, in]
fr:
  locale: fr
  singular:
    le: [la]
    du: [de la]
    au: [à la]
    un: [une]
    aucun: [aucune]
    chacun: [chacune]
    ce: [cette]
    son: [sa]
    il: [elle]
    celui: [celle]
    celui-ci: [celle-ci]
    premier: [première]
    dernier: [dernière]
    seul: [seule]
  plural: {ils: [elles], tous: [toutes]}
  before-vowel: {le: l’, la: l’, de: d’, que: qu’, du: de l’, au: à l’, sa: "son ", ce: "cet "}
es:
  locale: es
  singular:
    el: [la]
    del: [de la]
    al: [a la]
    un: [una]
    uno: [una]
    otro: [otra]
    ese: [esa]
    este: [esta]
    algún: [alguna]
    ningún: [ninguna]
    ninguno: [ninguna]
    primer: [primera]
    primero: [primera]
    último: [última]
    lo: [la]
    él: [ella]
  plural: {los: [las], unos: [unas], otros: [otras], varios: [varias], todos: [todas], ellos: [ellas]}
  before-vowel: {la: "el ", una: "un ", de la: "del ", a la: "al "}  # el águila
