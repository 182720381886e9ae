"""What each of the four values asks, and what each level means, from 1 to 5."""

QUESTIONS = {
    "impact": "How badly is a user hurt if this behaviour breaks?",
    "coverage": "What would go unchecked without this test?",
    "criticality": "How likely is a regression that only a test at this level would catch?",
    "diagnostic": "How closely does a failure point at its cause?",
}

LEVELS = {
    "impact": (
        "Only the look suffers; everything still works",
        "An irritation that the user sees and gets past at once",
        "A side feature breaks, a main one needs a workaround, or some users lose a control",
        "Everyday work is blocked, or damage is done that can be repaired",
        "Data is lost or corrupted, or security is breached, unnoticed or for good",
    ),
    "coverage": (
        "Other tests check all of it, or all that it adds is layout",
        "It adds a small or purely visual part to what other tests check",
        "Other tests check the core; one route, mode or stage is checked only here",
        "The only check of the main behaviour, or of one distinct way to reach it",
        "The only check of a whole behaviour, along several routes or stages",
    ),
    "criticality": (
        "The code is a constant, or as good as frozen",
        "The code is simple and settled, or a unit test would do as well",
        "The code changes now and then or has broken once; a refactoring could break it",
        "It joins several modules, or the code changes or gets fixed often",
        "Concurrent or external code that keeps breaking, seen only in the running application",
    ),
    "diagnostic": (
        "A failure says only that something is different",
        "A long tour or unlabelled checks; a failure sends you to the trace",
        "A failure gives the phase, but leaves several modules under suspicion",
        "A failure gives the phase and the outcome, and leads to one area of code",
        "The failing line alone says what broke",
    ),
}
