"""Sound in and out: the microphone, clips, the recogniser, and the table's loudspeaker."""
