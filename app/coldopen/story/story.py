"""Making moves, and taking them back."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from coldopen.engine.chance import Seed
from coldopen.engine.context import Context, Source
from coldopen.engine.inputs import MoveRequest, Values
from coldopen.engine.offers import Words
from coldopen.engine.state import Cast, GameState
from coldopen.errors import ColdOpenError, IllegalMove
from coldopen.journal.entries import Entries, accept_entry
from coldopen.journal.steps import Step
from coldopen.storage.file import StoryFile
from coldopen.storage.story_row import StoryRow
from coldopen.storage.striking import Reach, left_over, reach_of, strike
from coldopen.storage.texts import Texts
from coldopen.story.element_words import catch_up
from coldopen.story.open_moves import OpenMoves
from coldopen.story.setup import Setup
from coldopen.story.whos_who import christen, faces
from coldopen.words import EVERYONE, NAME_LIMIT, NOBODY, Audience, TextId, Who, accept, accept_name


class Story(OpenMoves):
    """Each change is one transaction, and is adopted only once it is on the disk."""

    def __init__(self, file: StoryFile, *, isolating: bool) -> None:
        super().__init__(file, isolating=isolating)
        self.entries = Entries(file, self.texts, self.steps)

    @classmethod
    def create(cls, path: Path, setup: Setup, *, isolating: bool = True) -> Self:
        names, options, pack = setup.names(), setup.house_rules(), setup.read_pack()
        title = accept_name(setup.title.strip() or path.stem[:NAME_LIMIT], what="The title")
        keep_out = accept(setup.keep_out, "The list of topics").strip()
        hero = setup.hero_name()
        file = StoryFile.blank(path)
        try:
            texts = Texts(file)
            with file.transaction():
                StoryRow(file).create(
                    game=setup.game,
                    title=texts.add(title, EVERYONE),
                    seed=setup.secret_seed(),
                    options=options.model_dump_json(),
                    pack=pack.model_dump_json() if pack else None,
                    keep_out=texts.add(keep_out, EVERYONE) if keep_out else None,
                    bots=setup.bots,
                )
                story = cls(file, isolating=isolating)
                story.photos.bring_in(*setup.photos(pack))
                cast = Cast(seats=[texts.add(name, EVERYONE) for name in names])
                story.state = story.rules.first_state(cast)
                game = story.rules.context(story.state, story._seed(), story._keep)
                story.rules.start(game, setup.carry_overs)
                if hero:
                    story.rules.name_hero(game, texts.add(hero, EVERYONE))
                step = story._write(MoveRequest(None, "start"), "The start", True, game)
            story.steps.advance(step)
            file.save_as(path)
        except BaseException:
            file.close()
            raise
        return story

    @classmethod
    def open(cls, path: Path, *, isolating: bool = True) -> Self:
        story = cls.read(path, isolating=isolating)
        try:
            story.file.attach()
        except BaseException:
            story.close()
            raise
        return story

    def retitle(self, title: str) -> None:
        self.texts.revise(self._row.title, accept_name(title, what="The title"))

    def narrate(self, who: Who, text: str) -> int:
        speaker, words = self.person(who), accept_entry(text)
        with self.file.transaction():
            return self.entries.add(speaker, self.texts.add(words, EVERYONE))

    def left_over(self) -> dict[str, list[Path]]:
        return left_over(self.file)

    def reach_of_strike(self, text: TextId | str) -> Reach:
        return reach_of(self.file, text)

    def strike(self, text: TextId | str) -> Reach:
        """Remove a passage for good, in every wording and copy. A form on it goes stale."""
        from coldopen.speech.clips import ClipStore

        reach = strike(self.file, text)
        if pack := self.rules.pack:
            self.rules = type(self.rules)(
                self.rules.options, pack.model_validate_json(self._row.pack), self.rules.struck
            )
        self._tokens.clear()
        self._adopt(self.state)
        try:
            ClipStore().strike(reach.clips)
        except ColdOpenError as error:
            reach.problems.append(str(error))
        return reach

    def play(
        self,
        who: Who,
        offer_id: str,
        values: Values | None = None,
        token: str | None = None,
        *,
        keep: Callable[[Words, str], TextId | None] = lambda *_: None,
        along: Callable[[], None] = lambda: None,
        forced: bool = False,
    ) -> Step:
        """Make a move and return its step.

        `keep` may give the text that an input's words are. `along` writes before the step. Both
        are part of its transaction.
        """
        offer, shown = self._find(who, offer_id, token)
        values = self._completed(who, shown, values)
        game = self.rules.context(self.state.draft(), self._seed(), self._keep)
        if self.steps.ahead:
            self._forget_the_undone(game.state)

        def kept(wanted: Words, words: str) -> TextId:
            source, _ = self.default_words(who, offer_id, wanted.name)
            passage = self.texts.passage(source) if source else ""
            return keep(wanted, words) or self.texts.add(words, wanted.audience, passage)

        with self.file.transaction():
            move = self._move(who, shown, values, kept)
            preview = self.rules.preview(self.state, move)
            if preview.refusal:
                raise IllegalMove(self.reader(who).phrase(preview.refusal))
            along()
            self.rules.play(game, move)
            step = self._write(move, offer.public_label, self._seals(game), game, forced)
        self.steps.advance(step)
        self._tokens.drop(who)
        self._adopt(game.state)
        return step

    def amend(self, state: GameState) -> None:
        """Store another state for this step. Call `reload` after the transaction."""
        self.steps.write_state(self.step, state)
        self._summarise(state)

    def reload(self) -> None:
        """After stored states have been corrected. Offers that stand keep their tokens."""
        self._adopt(self._load_state(self.step))

    def renew_offers(self, state: GameState | None = None) -> None:
        """After a text has been withdrawn or brought back, which the rules may go by.

        `state` is the stored one, if its elements have followed.
        """
        self._adopt(state or self.state)

    @property
    def undo_blocked(self) -> str | None:
        if self.step == 0:
            return "There is nothing to undo."
        if self.steps.head.sealed:
            return "The last step dealt, rolled or showed something. Only a rewind goes past it."
        return None

    def undo(self) -> None:
        if reason := self.undo_blocked:
            raise IllegalMove(reason)
        self._go_to(self.step - 1)

    def redo(self) -> None:
        if not self.steps.ahead:
            raise IllegalMove("There is nothing to redo.")
        self._go_to(self.step + 1)

    def rewind(self, step: int, fresh: bool = False) -> None:
        if type(step) is not int or not 0 <= step < self.step:
            raise IllegalMove(f"Rewind needs an earlier step: this story is at step {self.step}.")

        def note() -> None:
            self.entries.rewind(step, bool(fresh))
            if fresh:
                self._row.deal_afresh()

        self._go_to(step, note)

    def _go_to(self, step: int, rewinding: Callable[[], None] | None = None) -> None:
        state = self._load_state(step)
        with self.file.transaction():
            for name in state.ASIDE_FIELDS:
                setattr(state, name, getattr(self.state, name))
            if rewinding:
                self._forget_the_undone(state)
            catch_up(self, state, step)
            christen(self.rules, state)
            self.steps.write_state(step, state)
            self.steps.write_head(step, cut=bool(rewinding))
            self._summarise(state)
            if rewinding:
                rewinding()
        self.steps.go_to(step, cut=bool(rewinding))
        self._tokens.clear()
        self._adopt(state)

    def _forget_the_undone(self, state: GameState) -> None:
        """Once redo cannot bring a figure back, another may come to have its key."""
        known = {one.key for one in self.rules.figures(state)}
        state.notes = tuple(note for note in state.notes if note.kind or note.key in known)
        known |= {note.key for note in state.notes}
        state.blocking = tuple(each for each in state.blocking if each.key in known)

    def _keep(self, words: str, audience: Audience, source: Source) -> TextId:
        return self.texts.add(words, audience, self.passage_of(source))

    def _seed(self) -> Seed:
        return Seed(self._row.seed, self._row.deal)

    def _seals(self, game: Context[Any, Any, Any]) -> bool:
        return (
            bool(game.seed and game.seed.used)
            or game.state.disclosed != self.state.disclosed
            or any(
                event.reveals or event.audience not in (EVERYONE, NOBODY) for event in game.events
            )
        )

    def _write(
        self,
        move: MoveRequest,
        label: str,
        sealed: bool,
        game: Context[Any, Any, Any],
        forced: bool = False,
    ) -> Step:
        figures = self.rules.figures(game.state)
        game.state.pictures = faces(figures, game.state, Seed(self._row.seed))
        step = self.steps.write_step(move, label, sealed, game.events, game.state, forced)
        self.entries.add_told(step)
        self._summarise(game.state)
        return step

    def _summarise(self, state: GameState) -> None:
        self._row.write_summary(self.summary(state))
