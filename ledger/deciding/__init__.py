"""From a command and a world to events. Recording, correcting and auditing all decide here."""
