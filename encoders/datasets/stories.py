"""The English around generated statements: names, openings, forms of speech and closing questions."""

import re
from collections.abc import Sequence
from random import Random

from reason_engine.encoders.datasets.kinds import Kind, spelled
from reason_engine.text.words import capital, joined

NAMES = """
    Abel Ada Adrian Aiko Alba Alec Alma Amara Amos Ana Anders Anika Anton Arlo Asha Astrid Baptiste Basil
    Bea Bela Benno Bianca Boris Bram Bruno Caleb Carla Carmen Cato Celia Chidi Clara Colin Cora Cosima
    Cyrus Dalia Dante Daria Davi Delia Denis Dina Dora Duncan Edgar Edith Elena Elias Elsa Emeka Emil Enzo
    Erin Esme Ezra Farah Felix Fiona Flora Franz Freya Gemma Gideon Gita Goran Greta Gwen Hana Harun Hazel
    Hector Heidi Helga Hiro Hugo Ida Idris Igor Ilse Imani Ines Ingrid Iris Isaac Ivan Jamal Jana Jasper
    Joel Jonas Jorge Judith Julia Juno Kamal Karin Kenji Kira Klaus Kofi Lara Lars Leila Lena Leon Lev
    Lidia Linus Lola Lorenzo Lucia Luis Mabel Magnus Malik Marco Marta Mateo Maya Mei Milo Mina Miriam
    Moses Nadia Naomi Nestor Nico Nils Nina Noor Nora Odile Olaf Olga Omar Oona Orla Oscar Otto Pablo
    Paola Pavel Pedro Petra Pia Priya Quentin Quinn Rafael Rania Ravi Renata Rhea Rita Roland Rosa Ruben
    Rufus Ruth Sadie Salma Sanjay Selma Sergio Silas Simone Sonia Stella Sven Tamar Tariq Tessa Thea Tilda
    Tobias Tomas Ulla Uma Umar Ursula Valeria Vera Victor Viggo Viola Walter Wanda Wendy Wilma Xavier
    Xenia Yara Yuki Yusuf Zane Zara Zeno Zofia
""".split()

PLACES = ("a fishing village", "a mountain village", "a remote valley", "a harbour town", "a walled city")
MEETINGS = (
    "You meet {number} inhabitants: {people}.",
    "You come across {number} of them: {people}.",
    "You run into {number} locals: {people}.",
)
QUOTING = (
    '{who} says, "{What}."',
    '{who} tells you, "{What}."',
    '{who} declares: "{What}."',
    '"{What}," says {who}.',
    '"{What}," {who} remarks.',
    'According to {who}, "{what}."',
    'In {who}\'s words, "{What}."',
)
REPORTING = ("{who} says that {what}.", "{who} claims that {what}.", "{who} insists that {what}.")
INCLUSIVE = 'The word "or" allows both parts to hold.'
NEEDS_QUOTES = re.compile(r"\b(?:I|me)\b|,")


def questions(
    rng: Random, kind: Kind, people: Sequence[str], versions: Sequence[Sequence[tuple[str, str]]]
) -> list[str]:
    """One story for each version of the testimony, which is speakers and their words. All are told alike."""
    setting = kind.texts.setting.format(place=rng.choice(PLACES), count=kind.count)
    opening = [setting, rng.choice(MEETINGS).format(number=spelled(len(people)), people=joined(people))]
    stories = [list(opening) for _ in versions]
    for turn in zip(*versions, strict=True):
        quoted = any(NEEDS_QUOTES.search(what) for _, what in turn)
        form = rng.choice(QUOTING if quoted else QUOTING + REPORTING)
        for story, (who, what) in zip(stories, turn, strict=True):
            story.append(form.format(who=who, what=what, What=capital(what)))
    inclusive = any(" or " in what for version in versions for _, what in version)
    ending = [INCLUSIVE] * inclusive
    return [" ".join([*story, *ending, kind.texts.closing]) for story in stories]
