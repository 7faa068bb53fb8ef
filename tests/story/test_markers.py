"""Type a unique marker into every text field of every game, and follow each through whatever the
table does next. Everything goes through the service and its forms, as a front end's typing does."""

from random import Random
from string import ascii_lowercase

import pytest

from coldopen.bots import sensible_move
from coldopen.engine.offers import Words
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.journal.strikes import strikable
from coldopen.service import LAPTOP, StoryService, phone_of
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen.words import STRUCK
from tests.export.readers import export, read_back
from tests.service.hands import delete_entry, edit_entry
from tests.service.stories import write_on_plan
from tests.storage.faults import files_in
from tests.story.marker_model import Model, Wording, markers

_NAMES = {"rename": "name", "hand_over": "name"}
_ELEMENTS = ("buy:detail", "buy:event", "buy:place", "buy:scene", "buy:twist", "build", "propose")
BOXES = {
    "agent-down": _NAMES,
    "hangover": {
        **_NAMES,
        **dict.fromkeys((*_ELEMENTS, "write", "caption", "clue:place", "clue:detail"), "words"),
        **dict.fromkeys(("buy:character", "clue:character"), "words name"),
        "join": "name",
    },
    "dtyb": {
        **_NAMES,
        **dict.fromkeys(("join", "correct_agent"), "name"),
        **dict.fromkeys(("threat", "reword_threat"), "threat"),
        **dict.fromkeys(("orders", "propose"), "goal"),
        "enlist": "name control cover line missed",
        "call": "obstacle",
        "gather": "flashback",
        "help": "how",
        "hire": "name role",
        "recruit": "name role description",
    },
}
"""Each move that takes words, and its boxes. The test fails if it meets one that is not here."""
PASSAGES = {"words", "obstacle", "flashback", "how"}
LATER = {"threat threat"}
"""Only a blank mission asks for this, and the next story has one."""
OPTIONS = {"hangover": {"holiday_rounds": 2, "blackout_rounds": 2}}
READ_OUT = {"goal", "twist", "text", "name", "role"}
"""The cells on Control's desk whose words the table may come to hear."""


def words_of(offer):
    return [wanted for wanted in offer.inputs if isinstance(wanted, Words)]


def fields_of(offer):
    verb, _, subject = offer.id.partition(":")
    move = verb if subject.isdigit() else offer.id
    return {f"{move} {wanted.name}" for wanted in words_of(offer)}


class Table:
    """Does things to a story at random, and tells the model what it did."""

    def __init__(self, folder, game, seed, offered, filled):
        self.wanted = {
            f"{move} {box}" for move, boxes in BOXES[game].items() for box in boxes.split()
        }
        self.rng, self.model = Random(seed), Model()
        self.offered, self.filled = offered, filled
        players, title, self.keep_out = [self.marker() for _ in "abc"], self.marker(), self.marker()
        self.model.line[0].typed.append(Wording(title))
        self.model.line[0].renamed += map(Wording, players)
        self.model.players |= {*players, title}
        folder.mkdir()
        pack = GAMES[game].packs[-(seed % 2)] if GAMES[game].pack_noun else None  # last is blank
        options = OPTIONS.get(game, {})
        setup = Setup(game, players, options, seed, title, pack, keep_out=self.keep_out)
        self.service = StoryService(Story.create(folder / "story.coldopen", setup))
        self.phone, self.waiting = phone_of(self.service.people[0]), ""
        self.done = []

    @property
    def story(self):
        return self.service.story

    def marker(self):
        return "Qz" + "".join(self.rng.choices(ascii_lowercase, k=9))

    def open_offers(self):
        seats = (*self.service.seats, None)
        return [(who, o) for who in seats for o in self.story.offers(who) if not o.blocked]

    def act(self, hurry):
        """Returns whether it did more than play on. In a hurry it stops only for new boxes."""
        if forced := self.story.forced_move():  # or it would follow a form's move, unmodelled
            self.service.play(forced.seat, forced.offer_id)
            self.model.advance()
            return False
        offers = self.open_offers()
        worded = [(who, offer) for who, offer in offers if words_of(offer)]
        self.offered.update(*(fields_of(offer) for _, offer in worded))
        new = [(who, offer) for who, offer in worded if fields_of(offer) - self.filled]
        if new and self.fill_in(*self.rng.choice(new)):
            return True
        short_cuts = ["no_but"] * ("propose words" not in self.filled) + ["done"] * hurry
        for who, offer in (pair for cut in short_cuts for pair in offers if pair[1].id == cut):
            if not self.story.preview(who, offer.id).refusal:
                self.service.play(who, offer.id)
                self.model.advance()
                return False
        betting = any(offer.id == "fold" for _, offer in offers)
        if hurry or self.rng.random() < (0.9 if betting else 0.45):
            return self.play_on()
        if worded and self.rng.random() < 0.25:
            who, offer = self.rng.choice(worded)
            if offer.id != "join":  # a full table is slow, and no different
                return self.fill_in(who, offer, send=self.rng.random() < 0.7)
        others = (self.narrate, self.narrate, self.undo, self.redo, self.rewind, self.reword)
        others += (self.delete, self.strike, self.reopen, self.name_scene, self.leave_words)
        others += (self.write_on_the_board,) * 3 * bool(self.service.boards.of(0))
        action = self.rng.choice(others)
        self.done.append(action.__name__)
        action()
        return True

    def play_on(self):
        move = sensible_move(self.story, [*self.service.seats, None], self.rng)
        offer = next(o for o in self.story.offers(move.seat) if o.id == move.offer_id)
        if words_of(offer):
            assert self.fill_in(move.seat, offer, move.values)
            return False
        self.service.play(move.seat, offer.id, move.values, offer.token)
        self.done.append(offer.id)
        step = self.model.advance()
        if offer.id in ("accept", "refuse"):
            self.model.tell([s.proposed for s in self.model.standing if s.proposed][-1], step)
        return False

    def typed_over(self, shown, wanted, lasting):
        """Leave what the form shows, mend it, or type something else in its place."""
        mended, choice = f"{shown} {self.marker()}", self.rng.random()
        if shown in ("", STRUCK) or not lasting or choice < 0.25 or len(mended) > wanted.limit:
            return self.marker()
        if choice < 0.5 and markers(shown):
            return shown
        self.model.relate(shown, mended)
        return mended

    def fill_in(self, who, offer, chosen=None, send=True, again=True):
        forms, chosen = self.service.forms, chosen or {}
        form = forms.open(who, offer)
        selected = form.selected if not again else self.rng.choice(list(form.sheets))
        sheet = form.sheets[selected]
        values = {n: v for n, v in (sheet.given | sheet.kept | chosen).items() if n in sheet.given}
        values |= {form.selector: selected} if form.selector else {}
        for pick in (wanted for wanted in form.inputs if values.get(wanted.name, "") is None):
            values[pick.name] = self.rng.choice(pick.choices).name
        boxes = [wanted for wanted in words_of(offer) if wanted.name in sheet.given]
        for wanted in boxes:
            shown = (sheet.given | sheet.kept)[wanted.name]
            values[wanted.name] = self.typed_over(shown, wanted, not wanted.player_name)
        if offer.id.startswith("buy") and self.rng.random() < 0.2:  # it was only said aloud
            values["words"] = ""
            boxes = [wanted for wanted in boxes if wanted.name != "words"]
        if forms.preview(who, offer, values).refusal:
            return False
        self.done.append(f"{offer.id} {values} {'sent' if send else 'kept'}")
        forms.keep(who, offer, values)
        if not send:
            return True
        forms.submit(who, offer.id, values, offer.token)
        self.filled |= {f for f in fields_of(offer) if f.split()[1] in [w.name for w in boxes]}
        self.record(offer, boxes, values)
        if again and self.rng.random() < 0.35:
            self.second_thoughts(who, offer.id)
        return True

    def second_thoughts(self, who, offer_id):
        if self.undo():
            self.check()
            offer = next(offer for offer in self.story.offers(who) if offer.id == offer_id)
            send = self.rng.random() < 0.75
            self.fill_in(who, offer, send=send, again=False)
            if not send:
                self.strike(among=1)
            elif self.rng.random() < 0.3:
                self.rng.choice((self.strike, self.delete, self.reword))()

    def record(self, offer, boxes, values):
        model, sent = self.model, {wanted.name: Wording(values[wanted.name]) for wanted in boxes}
        typed = markers(" ".join(wording.words for wording in sent.values()))
        model.stored |= typed
        step = model.advance()
        told = () if offer.id == "write" else PASSAGES.intersection(sent)
        passage = next(map(sent.pop, told), None)
        if any(wanted.player_name for wanted in boxes):
            step.renamed += sent.values()
            model.players |= typed
        elif passage and offer.id == "propose":  # a "No, but" is told once the table has ruled
            step.proposed = passage
        elif passage:
            model.tell(passage, step, name=sent.pop("name", None))
            assert not sent
        else:
            step.typed += sent.values()

    def write_on_the_board(self):
        model, board = self.model, self.service.boards.of(0)
        section = self.rng.choice([section for section in board.sections if section.cards])
        card = self.rng.choice(section.cards)
        cell = self.rng.choice([cell for cell in section.cells if not cell.span])
        words = self.typed_over(shown := card.values[cell.name], cell, True)
        write_on_plan(self.service, card.key, section.name, **{cell.name: words})
        model.stored |= markers(words)
        model.secret |= markers(words)
        model.plan = model.plan - markers(shown) | markers(words)
        model.revealable |= markers(words) if cell.name in READ_OUT else set()

    def narrate(self):
        box, words = self.service.box(LAPTOP), self.marker()
        box.type(words, self.rng.choice([*self.service.seats, None]))
        box.add()
        (scene,) = self.story.journal(None).scenes(1)
        self.model.tell(Wording(words), self.model.line[scene.step], free=True)
        self.model.stored.add(words)

    def leave_words(self):
        self.waiting = self.marker()
        self.service.box(self.phone).type(self.waiting)

    def name_scene(self):
        scene, name = self.rng.choice(self.story.journal(None).scenes()), self.marker()
        self.service.name_scene(scene.id, name)
        _, before = self.model.scene_names.get(scene.id, (None, None))
        if before and before.words not in self.model.struck:
            self.model.relate(before.words, name)
        self.model.scene_names[scene.id] = self.model.line[scene.step], Wording(name)
        self.model.stored.add(name)

    def undo(self):
        if self.story.undo_blocked:
            return False
        self.service.undo()
        self.model.position -= 1
        return True

    def redo(self):
        for _ in range(self.rng.randrange(3)):
            self.undo()
        while self.service.can_redo:
            self.check()
            self.service.redo()
            self.model.position += 1

    def rewind(self):
        if self.story.step:
            step = max(0, self.story.step - self.rng.randint(1, 4))
            self.service.rewind(step, self.rng.random() < 0.5)
            self.model.rewind(step)

    def an_entry(self):
        """One of the latest few, which an undo may yet reach: the model's, and the editor's."""
        told = passages(self.story.journal(None).scenes())
        for entry in self.rng.sample(latest := self.model.shown()[-3:], len(latest)):
            if len(found := [p for p in told if p.text == entry.wording.words]) == 1:
                yield entry, found[0]
                return

    def reword(self):
        for entry, passage in self.an_entry():
            words = self.marker()
            self.model.relate(entry.wording.words, words)
            if self.rng.random() < 0.3:
                self.service.drafts.set(f"entry/{passage.entry}", f"{passage.text} {words}")
            else:
                edit_entry(self.service, passage.entry, words, passage.person)
                entry.wording.words = words
                self.model.stored.add(words)

    def delete(self):
        for entry, passage in self.an_entry():
            delete_entry(self.service, passage.entry)
            entry.deleted = True

    def strike(self, among=None):
        """One of the latest few passages on the pause screen's list, or any."""
        listed = strikable(self.story.journal(None))
        marked = [
            (text, " ".join(found))
            for text, line in listed.items()
            if (found := sorted(markers(line) - self.model.players - {self.keep_out}))
        ]
        if marked:
            text, words = self.rng.choice(marked[: among or self.rng.choice((2, 6, 100))])
            self.done.append(words)
            self.service.strike(text)
            self.model.strike(words)
            self.check_that_struck_words_are_nowhere()

    def reopen(self):
        assert self.service.flush()
        self.story.close()
        self.service = StoryService(Story.open(self.story.path))

    def check(self):
        model, case_file = self.model, gather(self.story, Choices())
        assert self.story.step == model.position
        assert markers(str([passage.text for passage in case_file.set_aside])) == model.set_aside()
        must, may = model.in_the_story()
        found = markers(str([case_file.title, case_file.cast, case_file.scenes]))
        assert must | model.names_given() <= found
        assert found - must <= may | (model.revealable - model.struck)
        assert self.service.box(self.phone).text == self.waiting
        recap = self.service.recaps.now
        known = (must | may | model.revealable | model.players) - model.struck
        *others, standing = recap.parts
        assert markers(str([recap.title, others, recap.told])) <= known
        assert markers(str(standing)) <= known | model.deleted_on_the_table()  # the open clues

    def check_every_export(self):
        model = self.model
        must, may = model.in_the_story()
        bare = gather(self.story, Choices(story_only=True))
        bare = [bare.title, bare.cast, bare.scenes]
        assert markers(str(self.story.players)) <= markers(str(bare))
        assert must <= markers(str(bare)) <= must | may | (model.revealable - model.struck)
        sealed = markers(export(self.story, ".json", secrets=True).decode())
        assert (must | model.plan) - model.struck <= sealed
        assert sealed <= (must | may | model.set_aside() | model.secret) - model.struck
        others = [self.story.view(who) for who in (*self.service.seats[1:], None)]
        unheard = model.secret - model.revealable
        assert not unheard & markers(str([others, strikable(self.story.journal(None))]))

    def check_that_struck_words_are_nowhere(self):
        story, seats = self.story, (*self.service.seats, None)
        forms = [self.service.forms.open(who, o) for who, o in self.open_offers() if words_of(o)]
        shown = [forms, [(story.view(who), story.offers(who)) for who in seats]]
        assert not self.model.struck & markers(str(shown))
        assert self.service.flush()
        files = {
            p: markers(held.decode("latin-1")) for p, held in files_in(story.path.parent).items()
        }
        assert len(files) > 1, "the backups are among them"
        assert not self.model.struck & set().union(*files.values())
        assert self.model.stored - self.model.struck <= files[story.path]

    def play(self, least):
        """Go on for as long as there are boxes to reach."""
        for count in range(2000):
            if self.story.finished or (count >= least and not self.wanted - self.filled - LATER):
                break
            if self.act(hurry=count >= least):
                self.check()
            if count % 20 == 0 and count < least:
                self.check_every_export()
        self.narrate()
        self.strike()
        self.reopen()
        self.check()
        self.check_every_export()
        self.check_that_struck_words_are_nowhere()
        in_json = markers(export(self.story, ".json", secrets=True).decode())
        for suffix in (".html", ".md", ".docx"):
            assert markers(read_back(self.story, suffix, secrets=True)) == in_json


@pytest.mark.parametrize("game", GAMES)
def test_every_marker_is_exactly_where_it_should_be(game, tmp_path, thorough):
    offered, filled, struck = set(), set(), set()
    for seed in range(12 if thorough else 2):
        table = Table(tmp_path / str(seed), game, seed, offered, filled)
        try:
            table.play(300 if thorough else 90)
        except AssertionError as error:
            error.add_note(f"Seed {seed}, after:\n" + "\n".join(table.done[-12:]))
            raise
        finally:
            table.story.close()
        struck |= table.model.struck
    assert struck
    assert filled == offered == table.wanted
