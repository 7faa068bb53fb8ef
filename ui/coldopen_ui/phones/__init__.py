"""The laptop’s side of phones: the switch, the invitation and approvals."""
