"""Offers say which moves are open to a seat, for every front end and for bots.

Every string that a player reads may be a phrase (see `coldopen.words`). A `target` names a thing
on the table, such as "memory:2"; clicking that thing works the offer or the input.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from coldopen.engine.model import Frozen, reused
from coldopen.pieces.cards import Card
from coldopen.words import ENTRY_LIMIT, EVERYONE, Audience


class _Input(Frozen):
    name: str
    label: str


class Choice(_Input):
    """One of a Pick's choices. The move's value is its `name`."""

    detail: str = ""
    card: Card | None = None
    target: str = ""


class Pick(_Input):
    """Exactly one choice."""

    kind: Literal["pick"] = "pick"
    choices: tuple[Choice, ...]
    default: str | None = None
    selects: bool = False
    """The other inputs edit the chosen thing, and start as the preview suggests for it."""
    sends: bool = False
    """A click on a choice's target makes the move at once, with no form."""

    @classmethod
    def first(cls, name: str, label: str, among: Iterable[Choice], selects: bool = False) -> "Pick":
        """With the first choice as its default."""
        choices = tuple(among)
        default = choices[0].name if choices else None
        return cls(name=name, label=label, choices=choices, default=default, selects=selects)


class PickSome(_Input):
    """A list of different choices."""

    kind: Literal["pick_some"] = "pick_some"
    choices: tuple[Choice, ...]
    least: int = 0
    most: int
    default: tuple[str, ...] = ()


class Amount(_Input):
    """A number of chips, cards or dice. Clicking its target adds one."""

    kind: Literal["amount"] = "amount"
    least: int
    most: int
    default: int
    target: str = ""


class Toggle(_Input):
    kind: Literal["toggle"] = "toggle"
    default: bool = False
    target: str = ""


class Words(_Input):
    """Typed text. The rules get its id, or None when it was left empty."""

    kind: Literal["words"] = "words"
    audience: Audience
    default: str = ""
    example: str = ""
    """Shown in the empty box, and typed by bots."""
    limit: int = ENTRY_LIMIT
    required: bool = False
    player_name: bool = False
    """A name for someone at the table: required, short, and unlike the others."""
    passage: bool = False
    """What is told. It takes the words that its teller has waiting, or has just added."""
    instead_of: str = ""
    """The Pick that these words overrule. A form makes them one more of its choices."""


@reused
def public_words(
    name: str,
    label: str,
    limit: int = ENTRY_LIMIT,
    example: str = "",
    default: str = "",
    *,
    required: bool = False,
    passage: bool = False,
) -> Words:
    return Words(
        name=name,
        label=label,
        audience=EVERYONE,
        limit=limit,
        example=example,
        default=default,
        required=required,
        passage=passage,
    )


class Faces(_Input):
    """Real dice: a list of `count` faces, or the same typed as "6 3 3"."""

    kind: Literal["faces"] = "faces"
    count: int


class Cards(_Input):
    """Real cards: a list of `count` in order, or the same typed as "qh 10s"."""

    kind: Literal["cards"] = "cards"
    count: int
    slots: tuple[str, ...] = ()
    """Whose each card is, where the label does not say."""
    targets: tuple[str, ...] = ()
    """Where each card will lie on the table."""
    out: tuple[Card, ...] = ()
    """Those seen to leave the deck. They are shown as out, so none may be a secret."""
    out_as: str = ""
    """Follows the name of one of those in its refusal, where "is already out" would not do."""
    decks: int = 1
    optional: bool = False
    """It may be left empty, as for a hand that nobody shows."""


Input = Annotated[
    Pick | PickSome | Amount | Toggle | Words | Faces | Cards, Field(discriminator="kind")
]


class Group(Frozen):
    """Offers that share one button."""

    id: str
    label: str


class Offer(Frozen):
    id: str
    """A verb, with a subject after a colon where it needs one: "deal", "follow:2"."""
    about: str = ""
    """What it concerns, where one id serves several things in turn. A form belongs to both."""
    label: str
    detail: str = ""
    """What the move does, for someone who has not read the rules."""
    confirm: str = ""
    """The words on its form's button, where the label would not do."""
    cost: str = ""
    blocked: str | None = None
    opens_later: bool = False
    """It is blocked only for now."""
    inputs: tuple[Input, ...] = ()
    kind: Literal["advance", "aside", "override"] = "advance"
    """An aside is optional and leaves the game where it is. An override outranks the rules."""
    secret: bool = False
    """Made behind the curtain. The table sees only `primary` and `group`, which it must have.

    If its place is the table, its choices lie face up there, and only which is taken is secret.
    """
    group: Group | None = None
    primary: bool = False
    """The move that a table most likely wants. It is drawn in gold."""
    quick: bool = False
    """One click plays it with its defaults. Its form is still there for those who ask."""
    for_others: bool = False
    """It moves for several seats, as when bets are called out. Only the laptop offers it."""
    hands_over: bool = False
    """Someone has a secret choice next, so the curtain comes down by itself."""
    place: Literal["bar", "table", "tray", "menu"] = "bar"
    """Where its control is: on the bar, drawn on the table, or in the Table menu.

    In a tray, each input is a control of its own, and a change to one makes the move at once.
    An override is under "Overrule the app", unless it is ordinary enough for the menu itself.
    """
    target: str = ""
    token: str = ""
    """Set by the story. It is never reused, so a stale or resent move can be turned away."""

    def __eq__(self, other: object) -> bool:
        """Offers of the same move are equal, whichever token they were handed out with."""
        untokened = {"token": ""}
        return isinstance(other, Offer) and vars(self) | untokened == vars(other) | untokened

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def hidden(self) -> bool:
        """Whether even its choices are a secret."""
        return self.secret and self.place != "table"

    @property
    def public_label(self) -> str:
        return self.group.label if self.hidden and self.group else self.label


class Likelihood(Frozen):
    label: str
    chance: float


class Preview(Frozen):
    """A half-built move's price, odds or refusal."""

    refusal: str | None = None
    cost: str = ""
    lines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    odds: tuple[Likelihood, ...] = ()
    answers: str = ""
    """The passage that the move builds on or cancels, for its form to quote."""
    marks: dict[str, str] = Field(default_factory=dict)
    """What it would do to things on the table, by their targets, in the game’s own terms."""
    suggested: dict[str, JsonValue] = Field(default_factory=dict)
    """Values that follow from the other inputs. A form adopts them whenever they change."""
