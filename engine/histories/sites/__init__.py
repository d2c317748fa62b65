"""One reader a site. Each turns the text of a hand into a `WrittenHand`, and judges nothing."""
