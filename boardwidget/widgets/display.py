"""How the plain objects of the lower layers display, so that none of them imports a widget."""
