"""Finds people's names, addresses and files' names in running text, and leaves other words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from reportgen.analysis.sharing import english
from reportgen.analysis.sharing.spelling import (
    EMAIL,
    LETTER,
    LINK,
    ROLES,
    TITLE,
    UNSPACED,
    WrittenWord,
    folded,
    words,
)

AUTHOR, AFFILIATION, SOMEONE = "[author]", "[affiliation]", "[name]"
HIDDEN_EMAIL, HIDDEN_LINK = "[e-mail]", "[link]"
SHORTEST_INSIDE_A_WORD = 5
_PARTICLE = re.compile("v[ao]n|d[aeiu]|de[lnr]|l[ae]|bin")
_WITHIN_A_NAME = re.compile(rf"[ \u00a0_.'’-]?|\r?\n|(?: (?:{_PARTICLE.pattern}))+ ")
_NUMBER = re.compile(r"_?\d+\b")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class Mention(NamedTuple):
    """A stretch of a text that names someone or something, and what to show instead."""

    start: int
    end: int
    alias: str


class NameFinder:
    """Knows some people and phrases, each with an alias, and finds them in any text.

    A person is found by any word of the name, and a phrase only as a whole. Of two people who
    share a word, the earlier is meant. What lies within a phrase to `keep` is never found.
    """

    def __init__(
        self, people: Mapping[str, str], phrases: Mapping[str, str], keep: Sequence[str] = ()
    ) -> None:
        self._prefixes = _in_every_name([name for name in people if people[name][0] != "["])
        self._aliases: dict[str, list[str]] = {}
        self._phrases = {phrase.lower(): alias for phrase, alias in phrases.items() if phrase}
        self._keep = _any_of(keep)
        for name, alias in people.items():
            self._add(name, alias)

    def _add(self, name: str, alias: str) -> None:
        spoken = EMAIL.sub(lambda address: address[0].partition("@")[0], name)
        if len(re.findall(rf"{LETTER}+|\d+", name)) > 1 and sum(map(str.isalpha, name)) > 1:
            self._phrases.setdefault(name.lower(), alias)
        for run in UNSPACED.findall(spoken):
            # A name of three or four characters is a family name and a given one.
            halves = (run[:2], run[-2:]) if len(run) in (3, 4) else ()
            for phrase in (run, *halves):
                self._phrases.setdefault(phrase, alias)
        # A worker's code, such as A3FK9ZQ2, has no words.
        if len(re.findall(r"\d+", spoken)) < 2 or re.search(f"{LETTER}{{5}}", spoken):
            for word in _telling_words(spoken, alias):
                self._know(word, alias)

    def _know(self, word: str, alias: str) -> None:
        for key in {folded(word), folded(word.lower().translate(_UMLAUTS))} - self._prefixes:
            if alias not in self._aliases.setdefault(key, []):
                self._aliases[key].append(alias)

    def learn(self, texts: Iterable[str]) -> None:
        """Take in the rest of each name: a column says "Priya", and the text her surname too."""
        for text in texts:
            for start, end, alias in self._scan(text)[1]:
                for word in _telling_words(text[start:end], alias):
                    if word[0].isupper() and english.may_be_name(word):
                        self._know(word, alias)

    def find(self, text: str) -> list[Mention]:
        """In order, and none within another."""
        wholes, people = self._scan(text)
        return sorted(mention for mention in wholes + people if mention.alias)

    def replaced(self, text: str) -> str:
        return with_aliases(text, self.find(text))

    def knows(self, word: str) -> bool:
        return folded(word) in self._aliases

    def is_in_code(self, code: str) -> bool:
        """Whether an id, a link or a file's name holds a name. There, letter case says nothing."""
        return bool(any(self._phrases_in(code)) or EMAIL.search(code)) or any(
            self._aliases_of(word) for word in words(code)
        )

    def _phrases_in(self, text: str) -> Iterator[re.Match[str]]:
        """One pattern for the thousands of names in a crowd would be slow on every text."""
        lowered = text.lower()
        return _any_of(phrase for phrase in self._phrases if phrase in lowered).finditer(text)

    def _scan(self, text: str) -> tuple[list[Mention], list[Mention]]:
        """What is replaced, or with no alias is left, in one piece; and the people elsewhere."""
        taken: set[int] = set()
        wholes = [one for one in self._candidates(text) if claim(one.start, one.end, taken)]
        return wholes, list(self._people(text, taken))

    def _candidates(self, text: str) -> Iterator[Mention]:
        yield from (Mention(*kept.span(), "") for kept in self._keep.finditer(text))
        for address in EMAIL.finditer(text):
            yield Mention(*address.span(), self._phrases.get(address[0].lower(), HIDDEN_EMAIL))
        for link in LINK.finditer(text):
            is_target = text.endswith(("](", "]: ", 'href="', 'src="'), 0, link.start())
            alias = self._phrases.get(link[0].lower(), "#" if is_target else HIDDEN_LINK)
            yield Mention(*link.span(), alias if self.is_in_code(link[0]) else "")
        for phrase in self._phrases_in(text):
            # The pattern and `lower` can differ on letters such as İ.
            alias = self._phrases.get(phrase[0].lower(), SOMEONE)
            # A person's name may go on, as "Mary Long" does in "Mary Long-Smith".
            known = [alias in self._aliases.get(word.key, ()) for word in words(phrase[0])]
            if len(known) < 2 or not all(known):
                yield Mention(*phrase.span(), alias)

    def _aliases_of(self, word: WrittenWord) -> list[str]:
        """Also where names run together or take an ending, as in "coderfenwick"."""
        key = word.key
        if key in self._aliases or len(key) <= SHORTEST_INSIDE_A_WORD:
            return self._aliases.get(key, [])
        inside = [
            key[start:end]
            for start in range(min(len(key), 40))
            for end in range(start + 2, min(len(key), 40) + 1)
            if key[start:end] in self._aliases
        ]
        telling = [
            name
            for name in inside
            if (len(name) >= SHORTEST_INSIDE_A_WORD and not english.is_word(name))
            or key.replace(name, "", 1) in (*inside, *ROLES)
        ]
        return self._aliases[telling[0]] if telling and not english.is_word(key) else []

    def _people(self, text: str, taken: set[int]) -> Iterator[Mention]:
        every = [
            word
            for word in words(text)
            if word.start not in taken and (word.joined or not _PARTICLE.fullmatch(word.text))
        ]
        place = free = 0
        while place < len(every):
            aliases = self._named_by(text, every, place)
            first = last = place
            if aliases:
                while last + 1 < len(every) and (
                    shared := self._extends(text, every[last], every[last + 1], aliases)
                ):
                    last, aliases = last + 1, shared
                while first > free and (
                    shared := self._extends(text, every[first], every[first - 1], aliases)
                ):
                    first, aliases = first - 1, shared
                number = _NUMBER.match(text, every[last].end)
                end = number.end() if number else every[last].end
                yield Mention(every[first].start, end, _one(aliases))
                free = last + 1
            place = last + 1

    def _named_by(self, text: str, every: Sequence[WrittenWord], place: int) -> list[str]:
        """Whom this word names where it stands, if anyone."""
        word = every[place]
        aliases, capital = self._aliases_of(word), word.text[0].isupper()
        if (
            capital
            and word.key not in ROLES
            and TITLE.search(text[max(0, word.start - 12) : word.start])
        ):
            return aliases or [SOMEONE]
        if not aliases:
            return []
        for other in (*every[max(0, place - 1) : place], *every[place + 1 : place + 2]):
            same_person = other.key != word.key and {*aliases} & {*self._aliases_of(other)}
            beside_role = word.joined and other.joined and other.key in ROLES
            if (same_person or beside_role) and _are_adjacent(text, word, other):
                return aliases
        return aliases if _is_name_alone(text, word) else []

    def _extends(
        self, text: str, edge: WrittenWord, word: WrittenWord, aliases: list[str]
    ) -> list[str]:
        """Whom the name can still stand for with the word at its edge; nobody if that ends it."""
        if not _are_adjacent(text, edge, word):
            return []
        if known := self._aliases_of(word):
            shared = [alias for alias in aliases if alias in known]
            return shared if word.text.islower() == edge.text.islower() or word.joined else []
        if word.key in ROLES:
            is_coder = word.key == "coder" and word.start < edge.start
            return aliases if is_coder or (word.joined and edge.joined) else []
        return aliases if _is_rest_of_name(text, edge, word) else []


def claim(start: int, end: int, taken: set[int]) -> bool:
    """Whether this stretch of a text is still free. If so, its places are now `taken`."""
    if is_free := taken.isdisjoint(range(start, end)):
        taken.update(range(start, end))
    return is_free


def with_aliases(text: str, mentions: Sequence[Mention]) -> str:
    for start, end, alias in reversed(mentions):
        text = text[:start] + alias + text[end:]
    return text


def _in_every_name(coders: Sequence[str]) -> set[str]:
    """Such as the corpus in "cefr_ann" and "cefr_bo", which is neither's name."""
    each = [{word.key for word in words(name) if not word.text.istitle()} for name in coders]
    return set.intersection(*each) if len(each) > 1 else set()


def _telling_words(name: str, alias: str) -> list[str]:
    """Not "first" and "pass" of a column "first pass", nor the "van" of "Jo van Dam"."""
    found = [word.text for word in words(name) if len(word.text) > 1 and word.key not in ROLES]
    if " " in name and not name.islower():
        found = [word for word in found if not word.islower()] or found
    if alias == AFFILIATION:
        return [w for w in found if not english.is_word(w) and not english.is_language_or_date(w)]
    is_personal = alias == AUTHOR or len(found) == 1 or any(map(english.may_be_name, found))
    return found if is_personal else []


def _is_name_alone(text: str, word: WrittenWord) -> bool:
    span, is_word = (text, word.start, word.end), english.is_word(word.text)
    if word.text.islower():
        if not is_word:
            return len(word.text) > 2 or word.joined
        return english.may_be_name(word.text) and english.acts_as_person(*span)
    if is_word and english.is_quoted(*span):
        return False
    if word.joined or (len(word.text) > 2 and english.acts_as_person(*span)):
        return True
    if english.is_language_or_date(word.text):
        return not english.acts_as_word(*span)
    if is_word and (word.text.isupper() or english.capital_is_explained(text, word.start)):
        return english.may_be_name(word.text) and not english.acts_as_word(*span)
    return True


def _is_rest_of_name(text: str, edge: WrittenWord, word: WrittenWord) -> bool:
    """Whether an unknown word beside a name is its initial, its first name or its surname."""
    if len(word.text) == 1:
        is_initial = word.joined or text[word.end : word.end + 1] in (".", "'", "’")
        return word.text.isupper() and is_initial
    if word.text.islower() or (word.text.isupper() != edge.text.isupper() and len(edge.text) > 1):
        return word.joined and edge.joined and not english.is_word(word.text) and len(word.text) > 4
    if english.is_language_or_date(word.text) or "\n" in _between(text, edge, word):
        return not english.is_word(word.text) and not english.is_language_or_date(word.text)
    return english.may_be_name(word.text) or not english.capital_is_explained(text, word.start)


def _between(text: str, one: WrittenWord, other: WrittenWord) -> str:
    return text[min(one.end, other.end) : max(one.start, other.start)]


def _are_adjacent(text: str, one: WrittenWord, other: WrittenWord) -> bool:
    between, earlier = _between(text, one, other), min(one, other, key=lambda word: word.start)
    after_initial = between.removeprefix(".") if len(earlier.text) == 1 else between
    return bool(_WITHIN_A_NAME.fullmatch(after_initial))


def _one(aliases: Sequence[str]) -> str:
    """A word that two coders share must not be put down to either."""
    numbered = [alias for alias in aliases if not alias.startswith("[")]
    return SOMEONE if len(numbered) > 1 else aliases[0]


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches each as a whole, in any letter case. With no phrases, it matches nothing."""

    def whole(phrase: str) -> str:
        first, last = (r"\d" if c.isdigit() else LETTER for c in (phrase[0], phrase[-1]))
        before = f"(?<!{first})" * bool(re.match(first, phrase[0]))
        return before + re.escape(phrase) + f"(?!{last})" * bool(re.match(last, phrase[-1]))

    longest_first = sorted(filter(None, phrases), key=len, reverse=True)
    return re.compile("|".join(map(whole, longest_first)) or "(?!)", re.IGNORECASE)
