"""Pictures on their way to a phone, and photos on their way from one."""

import base64
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from coldopen.engine.boards import Edit
from coldopen.errors import InvalidInput
from coldopen.pictures import LARGEST_FILE, PHOTO, Picture, Use
from coldopen.remote import messages
from coldopen.remote.link import Parcel
from coldopen.remote.phone import Phone
from coldopen.remote.screens import box_of, encode
from coldopen.remote.seat_actions import Answer
from coldopen.service import StoryService
from coldopen.service.figures import PREFIX
from coldopen.words import EVERYONE, TABLE, Audience, only

if TYPE_CHECKING:
    from coldopen.pictures.photos import Photo


@dataclass
class _Upload:
    """It is never on the disk, since it still has its tags."""

    name: str
    size: int
    data: bytearray = field(default_factory=bytearray)
    photo: "Photo | None" = None
    made: dict[tuple[Use, bool], Picture] = field(default_factory=dict)

    def preview(self, use: Use, tinted: bool) -> Parcel:
        """Off the story's thread."""
        from coldopen.pictures import photos

        about = {"upload": self.name, "use": use, "tinted": tinted}
        try:
            self.photo = self.photo or photos.read(bytes(self.data))
        except InvalidInput as error:
            return encode("preview", error=str(error), **about), b""
        made = self.made[use, tinted] = self.photo.made(use, tinted)
        return encode("preview", attached=len(made.data), **about), made.data


class PhonePictures:
    def __init__(self, service: StoryService) -> None:
        self._service = service
        self._uploads: dict[int, _Upload] = {}
        """One for each seat. It outlasts a link, which a camera's app often costs the page."""

    def show(self, phone: Phone, seat: int) -> None:
        """What is private to the seat, and which of the photos that it was sent it must forget."""
        story, pictures = self._service.story, self._service.pictures
        private = [
            {"picture": one.picture, "text": one.text, "byline": [one.giver or TABLE]}
            for one in pictures.private(seat)
        ]
        gone = sorted(photo for photo in phone.photos if not story.photo_text(photo, seat))
        shown = pictures.shown and pictures.shown.picture
        if private or gone or shown or "pictures" in phone.sent:
            phone.show("pictures", encode("pictures", private=private, gone=gone, shown=shown))

    def handle(self, phone: Phone, seat: int, message: messages.AboutPictures) -> Answer:
        service, upload = self._service, self._uploads.get(seat)
        match message:
            case messages.AskPictures():
                with phone.connection.together():
                    for value in message.values:
                        self._send(phone, seat, value)
            case messages.PhotoPart():
                return {"received": self._take(seat, message)}
            case messages.PreviewPhoto():
                if not upload or (upload.name, upload.size) != (message.upload, len(upload.data)):
                    return {"received": 0}
                how = message.use, message.tinted
                phone.connection.send_when_made(lambda: upload.preview(*how), "preview")
            case messages.KeepPhoto():
                return self._keep(seat, message)
            case messages.BeginPhoto():
                self._uploads.pop(seat, None)
                return {"players": service.story.players, "seat": seat}
            case messages.Handout(action="show"):
                service.pictures.show(message.picture, seat)
            case messages.Handout(action="hide"):
                service.pictures.hide(message.picture)
            case messages.Handout(action="delete"):
                service.pictures.delete(message.picture, seat)
        return {}

    def _send(self, phone: Phone, seat: int, value: str) -> None:
        """One that is not theirs to see is answered as one that does not exist."""
        picture = self._service.story.picture(value, seat)
        data, media = (picture.data, picture.mime) if picture else (b"", "")
        phone.connection.send(
            encode("picture", value=value, media=media, attached=len(data)), value, data
        )
        if PHOTO.fullmatch(value) and self._service.story.photos.text_of(value):
            phone.photos.add(value)

    def _take(self, seat: int, part: messages.PhotoPart) -> int:
        """Returns how much has come, which is where the phone goes on from."""
        if part.size > LARGEST_FILE:
            raise InvalidInput(
                f"The picture is over {LARGEST_FILE // 10**6} MB, which is the limit."
            )
        upload = self._uploads.get(seat)
        if not upload or upload.name != part.upload:
            upload = self._uploads[seat] = _Upload(part.upload, part.size)
        if part.at == len(upload.data):
            try:
                upload.data += base64.b64decode(part.data, validate=True)[: upload.size - part.at]
            except ValueError:
                raise InvalidInput("That message was not understood. Reload the page.") from None
        return len(upload.data)

    def _keep(self, seat: int, keep: messages.KeepPhoto) -> Answer:
        service, upload = self._service, self._uploads.get(seat)
        receipt = f"{box_of(service, seat).key}:{keep.upload}"
        if service.has_receipt(receipt):
            return {}
        named = upload and upload.name == keep.upload
        if not (picture := upload and named and upload.made.get((keep.use, keep.tinted))):
            return {"received": 0}
        if keep.use == "handout":
            audience: Audience = EVERYONE if keep.to is None else (keep.to,)
            service.pictures.add_handout(seat, picture, keep.caption, audience, receipt)
        elif keep.section.startswith(PREFIX):
            service.pictures.give(keep.card, picture, receipt)
        else:  # it is as secret as its card, until that is brought into a scene
            photo = service.pictures.add(picture, only(seat))
            edit = Edit(kind="picture", section=keep.section, card=keep.card, text=photo)
            service.boards.change(seat, edit, receipt)
        del self._uploads[seat]
        return {}
