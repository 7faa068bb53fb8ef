"""The desktop app and the command line. Nothing here is a public interface."""
