"""What one mission leaves to the next: agents, their friends and their enemies."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, Final, Literal

from pydantic import Field, ValidationError

from coldopen.engine.context import Source
from coldopen.engine.figures import Figure, Note
from coldopen.engine.model import Frozen
from coldopen.engine.rules import CarryOver
from coldopen.engine.views import Character, Upshot
from coldopen.errors import InvalidInput
from coldopen.games.dtyb import dossiers, figures, news, prompts, service_record
from coldopen.games.dtyb.pieces import answers
from coldopen.games.dtyb.service_record import ToldTour, words
from coldopen.games.dtyb.state import CONTROL, VETERAN, Agent, Asset, Context, Entry, Fate, State
from coldopen.words import EVERYONE, Audience, TextId, isolated, name_of, only, quote, sentence

Standing = Literal["agent", "asset", "henchman", "person", "place"]
LastSeen = Fate | Literal["fit", "survived", "betrayed", "at_large", "met", "visited"]

_AFTERWARDS: Final[dict[LastSeen, tuple[Standing, str]]] = {
    "fit": ("agent", "Fit for duty"),
    "come_in": ("agent", "Retrained after a blown cover"),
    "hardened": ("agent", "Came to terms with burning out"),
    "pensioned": ("asset", "Retired with a blown cover"),
    "retired": ("asset", "Retired, burnt out"),
    "rogue": ("henchman", "Went rogue"),
    "survived": ("asset", "An asset who survived"),
    "betrayed": ("henchman", "An asset who was given up"),
    "at_large": ("henchman", "Still at large"),
    "met": ("person", "Met on a mission"),
    "visited": ("place", "Visited on a mission"),
}
_RETURNS_AS: Final[dict[Standing, str]] = {
    "agent": "Can be played at Experience {}",
    "asset": "Starts the mission as an asset of value {}",
    "henchman": "Control may bring them in as a henchman of value {}",
    "person": "Stays in who’s who",
    "place": "Stays in who’s who",
}
_RATING_CHANGES: Final[dict[Fate | None, int]] = {"come_in": -1, "hardened": 1}
_ROLES: Final = {"asset": "a retired agent", "henchman": "a rogue agent"}


class Career(Frozen):
    """A carry-over’s data. Words that were struck are left out."""

    last_seen: LastSeen
    name: str
    rating: Annotated[int, Field(ge=1)] = 1
    """An agent’s Experience, or anyone else’s value."""
    player: str = ""
    answers: dict[str, str] = Field(default_factory=dict)
    role: str = ""
    description: str = ""
    picture: str = ""
    missions: dict[str, ToldTour] = Field(default_factory=dict)

    @property
    def standing(self) -> Standing:
        return _AFTERWARDS[self.last_seen][0]

    def carried(self, key: str, sources: Mapping[str, Source | None]) -> CarryOver:
        why, returns = _AFTERWARDS[self.last_seen][1], _RETURNS_AS[self.standing]
        role = f" ({isolated(self.role)})" if self.role and not self.missions else ""
        return CarryOver(
            key=key,
            label=self.name or dossiers.NAMELESS,
            detail=f"{why}{role}. {returns.format(self.rating)}.",
            record=service_record.lines(self.missions, isolated),
            episodes=tuple(self.missions),
            player=self.player if self.standing == "agent" else "",
            secret=self.standing == "henchman",
            background=self.standing in ("person", "place"),
            picture=self.picture,
            data=self.model_dump(),
            sources={part: source for part, source in sources.items() if source},
        )


def take_up(game: Context, carry_overs: Sequence[CarryOver]) -> None:
    state, seated, known = game.state, [], set[str]()
    for carry_over in {kept.key: kept for kept in carry_overs if not kept.gone}.values():
        career, keep = _career(carry_over), partial(_keep, game, carry_over)
        known |= {career.name, *(n for t in career.missions.values() for n in t.lost.values())}
        if career.standing in ("person", "place"):
            name, line = keep(career.name, "name"), keep(career.role, "role")
            state.notes += (Note(carry_over.key, career.standing, name, line, career.picture),)
            continue
        if career.picture and not carry_over.secret:
            state.pictures[carry_over.key] = career.picture
        if career.standing != "agent":
            _bring_back(game, carry_over, career)
            continue
        said = {q: text for q, answer in career.answers.items() if (text := keep(answer, q))}
        name, rating = keep(career.name, "name"), min(career.rating, VETERAN)
        agent = Agent.fresh(carry_over.key, name, rating, said)
        agent.line = keep(career.description, "description")
        agent.past = {serial: tour.kept(keep, serial) for serial, tour in career.missions.items()}
        seated.append((carry_over.seat or 0, agent))
    state.stand_ins = prompts.stand_ins_used(known)
    for seat, agent in sorted(seated, key=lambda pair: pair[0]):
        if seat in state.waiting:
            dossiers.report(game, seat, agent)
        else:
            state.veterans.append(agent)


def _career(carry_over: CarryOver) -> Career:
    try:
        return Career.model_validate(carry_over.data)
    except ValidationError:
        raise InvalidInput(f"“{carry_over.label}” is not a career from this game.") from None


def _keep(
    game: Context, carry_over: CarryOver, text: str, part: str, to: Audience = EVERYONE
) -> TextId | None:
    return game.keep(text, to, carry_over.sources.get(part, "")) if text else None


def _bring_back(game: Context, carry_over: CarryOver, career: Career) -> None:
    """A friend joins the assets. An enemy waits on Control’s desk, and nobody else hears of it."""
    loyal = career.standing == "asset"
    to = EVERYONE if loyal else only(CONTROL)
    keep = partial(_keep, game, carry_over, to=to)
    name = keep(career.name, "name") or game.keep(dossiers.NAMELESS, to)
    role, description = keep(career.role, "role"), keep(career.description, "description")
    asset = Asset(name, role, description, career.rating, career=carry_over.key)
    if loyal:
        game.state.assets += (asset,)
        game.narrate("returns", name=quote(name), role=quote(role), value=asset.value)
    else:
        game.state.plan.entries.append(
            Entry(
                key=name, kind="henchman", text=name, notes=role, was=asset, picture=career.picture
            )
        )


def taken_up(game: Context) -> Iterator[str]:
    state = game.state
    if state.objectives or written_up(state):
        return
    for agent in state.agents.values():
        for line in service_record.lines(service_record.tours(game, agent))[-2:-1]:
            yield f"{agent.called}, in {line}"
    for asset in (asset for asset in state.assets if asset.career):
        yield f"{quote(asset.name)} is with the agents again."


def written_up(state: State) -> bool:
    return state.over or state.ended_early


def upshot(game: Context) -> Upshot:
    state, ending = game.state, service_record.ending(game)
    loose = {"The Threat stands": words(game, state.threat)} if ending != "averted" else {}
    if not ending:  # afterwards, whoever is at large has a career
        loose["The orders"] = words(game, state.objective.goal if state.objective else None)
        loose["At large"] = words(game, state.henchman.name if state.henchman else None)
    return Upshot(
        serial=str(state.serial),
        ending=sentence(service_record.ENDINGS[ending]) if ending else "",
        open=tuple(pair for pair in loose.items() if pair[1]),
    )


def carry_overs(game: Context, known: Mapping[str, Figure]) -> Iterator[CarryOver]:
    state = game.state
    if not written_up(state):
        return
    for agent in (agent for agent in state.served if agent.career in known):
        yield _of_agent(game, agent, known[agent.career])
    ruled = {agent.career for agent in state.served}
    for key, person in _others(state).items():
        ruled.add(listed := figures.henchman_key(state) if key == _hired_key(state) else key)
        if listed in known:
            kept = _of_other(game, key, person, known[listed])
            yield kept if listed == key else kept.model_copy(update={"listed_as": listed})
    for key in _listed(state):
        if key not in ruled and (other := _of_figure(key, known.get(key))):
            yield other


def _of_figure(key: str, one: Figure | None) -> CarryOver | None:
    """Someone or somewhere that is only in who’s who."""
    if not one or one.cancelled or one.fate:
        return CarryOver(key=key, label="", data={}, gone=True)
    seen: LastSeen = "met" if one.kind == "person" else "visited"
    career = Career(last_seen=seen, name=one.name, role=one.line, picture=one.picture)
    return career.carried(key, {"name": one.name_id, "role": one.line_id}) if one.named else None


def _of_agent(game: Context, agent: Agent, listed: Figure) -> CarryOver:
    last_seen: LastSeen = agent.fate or "fit"
    cast = game.state.cast
    # A player’s name cannot be struck, so an agent who goes by it gets a copy of their own.
    name = None if agent.name in (*cast.seats, *cast.renamed.values()) else agent.name
    sources: dict[str, Source | None] = {"name": name, "description": listed.line_id}
    return Career(
        last_seen=last_seen,
        name=words(game, agent.name) if agent.name else agent.called,
        rating=agent.rating + _RATING_CHANGES.get(agent.fate, 0),
        player=name_of(agent.seat),
        answers={asked: quote(answer) for asked, answer in agent.said(game.struck).items()},
        role=_ROLES.get(_AFTERWARDS[last_seen][0], ""),
        description=quote(listed.line_id),
        picture=listed.picture,
        missions=service_record.tours(game, agent),
    ).carried(agent.career, sources | agent.answers | service_record.sources(game, agent))


def _of_other(game: Context, key: str, person: Asset, listed: Figure) -> CarryOver:
    if person.status == "dead" or game.struck(person.name):
        return CarryOver(key=key, label=words(game, person.name), data={}, gone=True)
    seen: dict[str, LastSeen] = {"ready": "survived", "sacrificed": "betrayed"}
    # Until format 3, an old enemy waited among the assets.
    unused = person.career and person.status == "sacrificed" and not _given_up(game.state, person)
    role = None if listed.line_id == person.description else listed.line_id
    return Career(
        last_seen="at_large" if unused else seen.get(person.status, "at_large"),
        name=quote(person.name),
        rating=person.value,
        role=quote(role),
        description=words(game, person.description),
        picture=listed.picture,
    ).carried(key, {"name": person.name, "role": role, "description": person.description})


def _given_up(state: State, asset: Asset) -> bool:
    return any(state.assets[index] is asset for agent in state.served for index in agent.lost)


def _others(state: State) -> dict[str, Asset]:
    """Everyone who is no agent, by their key. A hired henchman is as an asset who has turned."""
    people = {figures.asset_key(state, n): a for n, a in enumerate(state.assets)}
    if (hired := state.henchman) and hired.asset is None:
        as_asset = Asset(name=hired.name, role=hired.role, value=hired.value, status="turned")
        people[_hired_key(state)] = as_asset
    return people


def _hired_key(state: State) -> str:
    """That of the career of a hired henchman who is still at large."""
    at_large = state.henchman and state.henchman.asset is None
    return (state.hired[-1].career or f"{state.serial}.henchman") if at_large else ""


def _listed(state: State) -> list[str]:
    """The keys of those in who’s who that a later mission may have, careers apart."""
    own = (note.key for note in state.notes if note.kind)
    return [*own, *figures.visited(state)]


def follow_up(earlier: CarryOver, later: CarryOver) -> CarryOver:
    """The later word, with every mission that either tells of."""
    if earlier.gone or later.gone:
        return earlier if earlier.gone else later
    was, now = _career(earlier), _career(later)
    whole = now.model_copy(update={"missions": was.missions | now.missions})
    return whole.carried(later.key, earlier.sources | later.sources)


def links(state: State) -> set[str]:
    return {*(agent.career for agent in state.served), *_others(state), *_listed(state)}


def characters(game: Context) -> Iterator[Character]:
    for agent in game.state.served:
        tours = service_record.tours(game, agent)
        yield Character(
            key=agent.career,
            seat=agent.seat,
            player=name_of(agent.seat),
            name=agent.called,
            rank=f"Experience {agent.rating}",
            answers=answers(agent.said(game.struck)),
            fate=news.told(agent, agent.fate) if agent.fate else "",
            record=service_record.lines(tours),
            served=service_record.untitled(tours),
            deeds=service_record.deeds(game, agent),
        )
