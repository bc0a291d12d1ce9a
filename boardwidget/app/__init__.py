"""`boardwidget app`: Voilà, with a kernel and a data folder for each visitor."""
