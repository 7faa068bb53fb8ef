"""The Hangover: Hold’em decides who may say what 007 did last night."""
