"""A battle at the table, with people for dice and tape. It has no screens, no storage and no rules."""
