"""Stories beside the import of our two main libraries: small ones, and sentences built to be slow."""

from bench_language import IMPORTS
from harness import HERE, REASON, race, row, saved, table

WHODUNIT = """One of three children broke the window: Nadia, Oskar or Pim. Glass lay all over the lawn.
"Oskar broke it," said Nadia. Oskar said that he didn't. "It wasn't me!" cried Pim.
Only one of them is telling the truth. Who broke the window?"""
ISLAND = "Knights always tell the truth and knaves always lie. You meet Ann, Ben and Cy."
STORIES = {
    "knights and knaves": (HERE.parent / "examples" / "island.txt").read_text(),
    "whodunit": WHODUNIT,
    "a quotation of 200 words": f'{ISLAND} Ann says, "{"Ben is a knave and " * 39}Cy is a knave."',
    "the same, mixed with or": f'{ISLAND} Ann says, "{"Ben is a knave and I am a knight or " * 22}Cy is."',
    "speech within speech, 200 words": f"{ISLAND} {'Ann said that Ben said that ' * 33}Cy lies.",
    "a question of 200 words": f"{ISLAND} Ann says Cy lies. {'And based on that, so, ' * 40}who is what?",
}


def stories():
    table(
        "Reading and solving stories, beside importing Typer and PySAT", "story", "reason", "imports", "ratio"
    )
    for number, (name, text) in enumerate(STORIES.items()):
        path = saved(f"story{number}.txt", text)
        read_or_refused = ["sh", "-c", '"$0" solve "$1" 2>&1 || test $? = 2', REASON, path]
        ours, base = race(read_or_refused, IMPORTS, rounds=9)
        row(name + ", refused" * ("unreadable" in ours.output), ours, base, ours.seconds / base.seconds)


SECTIONS = [stories]
