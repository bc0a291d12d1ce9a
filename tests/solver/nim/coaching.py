from boardwidget.solver.coaching import Coaching, Pattern

LAST_COLUMN = Pattern("the last column", "Never leave a single column: it is taken whole.")


class NimCoaching(Coaching):
    def finish(self, states, move):
        return LAST_COLUMN, "take the last column"


coaching = NimCoaching
