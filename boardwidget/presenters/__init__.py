"""One presenter for each screen: a view out, typed requests in. None of them knows its host."""
