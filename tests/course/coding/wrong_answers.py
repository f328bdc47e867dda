"""The mistakes that learners typically make in each exercise. Every one must fail."""

WRONG = {
    "legal_cards": [
        lambda hand, trick: hand,
        lambda hand, trick: [card for card in hand if not trick or card.suit == trick[0].suit],
        lambda hand, trick: [card for card in hand if card.suit == trick[0].suit] or hand,
        lambda hand, trick: [card for card in hand if trick and card.suit == trick[-1].suit] or hand,
        lambda hand, trick: [card for card in hand if trick and card.suit == trick[0].suit][:1] or hand,
    ],
    "trick_winner": [
        lambda trick, trump: trick.index(max(trick)),
        lambda trick, trump: trick.index(max(card for card in trick if card.suit == trick[0].suit)),
        lambda trick, trump: trick.index(max(trick, key=lambda card: (card.suit == trump, card.rank))),
        lambda trick, trump: trick.index(max(trick, key=lambda c: (c.suit == trump, c.suit == trick[0].suit, c[0]))),
        lambda trick, trump: max(trick, key=lambda card: (card.suit == trump, card.suit == trick[0].suit, card.rank)),
    ],
    "trumps_out": [
        lambda hand, played, trump: 13 - sum(card.suit == trump for card in hand),
        lambda hand, played, trump: 13 - sum(card.suit == trump for card in played),
        lambda hand, played, trump: sum(card.suit == trump for card in hand + played),
        lambda hand, played, trump: 13 - sum(card.suit == "S" for card in hand + played),
    ],
}
