from boardgen.theme.art.sizing import Detail as Detail
