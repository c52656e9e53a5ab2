"""What each country prints on its aces and court cards. The codes stay the same."""

AUTO = "auto"
LETTERINGS = {
    name: dict(zip("AJQK", signs.split(), strict=True))
    for name, signs in {
        "english": "A J Q K",
        "german": "A B D K",
        "french": "1 V D R",
        "dutch": "A B V H",
        "russian": "T B Д K",  # the other three look like Latin letters
        "swedish": "E Kn D K",
    }.items()
}
