import boardwidget as bw


class Mini(bw.TicTacToe):
    """A game that no relay knows unless it is told to."""

    name = "mini"
