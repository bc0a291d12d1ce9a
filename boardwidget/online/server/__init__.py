"""The referee's end: relay (WebSockets, limits) -> hub (transactions) -> referee -> store."""
