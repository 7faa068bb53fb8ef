"""Speech to text: the microphone, clips, models and the recogniser."""
