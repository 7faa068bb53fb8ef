"""What people do in boxes and forms, as single calls. Each takes a service, or a bare story."""

from coldopen.service import LAPTOP, StoryService, Typing
from coldopen.service.form_values import words_in
from tests.service.stories import offer_of

SAME = object()


def _service(one):
    return one if isinstance(one, StoryService) else StoryService(one)


def form_of(service, who, offer_id, device=LAPTOP):
    return service.forms.open(who, offer_of(service.story, who, offer_id), service.box(device))


def shown(form):
    """Its values, with the words of its boxes."""
    drawn = form.show()
    return drawn.values | {name: box.text for name, box in drawn.boxes.items()}


def fill(form, values, afresh=False):
    """`afresh` types over what the boxes have. Otherwise that is mended."""
    form.choose(values)
    for name in values.keys() & words_in(form.offer).keys():
        form.type(name, values[name], afresh)
    return form


def press(service, who, offer_id, values=None, device=LAPTOP, afresh=False, receipt=None):
    fill(form_of(service, who, offer_id, device), values or {}, afresh).send(receipt)


def type_in(one, key, text):
    service = _service(one)
    service.drafts.type(Typing(service.drafts.get(key), text), LAPTOP.key, None)
    service.flush()


def draft_in(one, key):
    return _service(one).drafts.get(key).text


def edit_entry(one, entry, text, speaker=SAME):
    editing = _service(one).editing
    editing.type(entry, Typing(editing.box(entry), text), LAPTOP.key)
    editing.save(entry)
    if speaker is not SAME:
        editing.give_to(entry, speaker)


def write(service, key, words):
    """In any box of the manuscript."""
    service.manuscript.type(key, words)
    service.manuscript.save(key)


def type_as(service, seat, text):
    service.box(LAPTOP).type(text, service.people[seat])


def add_to_scene(service, scene, text, speaker=None):
    type_in(service, f"scene/{scene}", text)
    service.editing.add_to_scene(speaker, scene)


def give_words(service, element, text):
    type_in(service, element.key, text)
    service.editing.give_words(element.key)


def delete_entry(one, entry):
    _service(one).editing.delete(entry)


def restore_entry(one, entry):
    _service(one).editing.restore(entry)


def to_box(service, who):
    """Where speech goes when the talk button is held at the laptop's box."""
    draft = service.box(LAPTOP).draft
    return service.dictation.to_box(draft, LAPTOP.key, service.story.person(who))
