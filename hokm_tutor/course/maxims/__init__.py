"""The lab: what each piece of table lore is worth."""
